package lamina.expert;

/** Soft knowledge that may also be inserted during the search. It then counts from the next round. */
public sealed interface Suggestion extends Knowledge permits Definition, Together, Alike, Prefer {}
