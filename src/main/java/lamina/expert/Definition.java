package lamina.expert;

/** Defines a new column, which other facts may name. */
public sealed interface Definition extends Suggestion permits Derived, Propose, Motif {
    String name();
}
