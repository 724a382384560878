package lamina.select;

/** A fact that rests on one round's evidence, and is cleared when the round ends. */
public interface Transient {}
