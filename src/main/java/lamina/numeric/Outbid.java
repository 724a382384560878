package lamina.numeric;

/** A constructed axis that lost to the weak effects in this round, and gets a second chance in the next. */
public record Outbid(Construct axis, int round) {}
