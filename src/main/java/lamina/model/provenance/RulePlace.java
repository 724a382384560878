package lamina.model.provenance;

/** A rule's name, its file (a relative path) and its line. */
public record RulePlace(String name, String file, int line) {}
