package lamina.simplify;

/** The likelihood that a simpler form may lose, in nats: for each number that it saves, or each threshold that it rounds. */
public record Tolerance(double nats) {}
