package lamina.select;

/** In this round the classes were found to behave alike, and the priors now expect it. */
public record CorrelatedClasses() implements Transient {}
