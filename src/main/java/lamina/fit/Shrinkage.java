package lamina.fit;

/**
 * How strongly a feature's utilities are drawn towards zero.
 *
 * @param spread how far from zero its prior lets them lie
 * @param room the share of the curvature that other features leave to it; see {@link OverlapCorrection}
 * @param price what choosing the spread cost, in nats
 */
record Shrinkage(double spread, double room, double price) {}
