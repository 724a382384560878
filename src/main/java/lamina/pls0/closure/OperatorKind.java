package lamina.pls0.closure;

/** A kind of operator. Closure tries only the kinds that a rule has inserted. */
public enum OperatorKind {
    EXPERT,
    SHIFT,
    /** Turns and mirrors. */
    TURN,
    PERMUTATION,
    /** Exchanges of values, also after a turn or mirror. */
    SWAP
}
