package lamina.knowledge;

/** In this round the classes were found to behave alike, and the priors now expect it. */
public record Kindred() implements Transient {}
