package lamina.select;

/** A part of the search that its budget cut short, in words for the summary. */
public record Unfinished(String words) {}
