package lamina.logic;

/** Where a formula holds, given where its parts do. */
public final class Truth {
    private Truth() {}

    public static long[] of(Formula.Kind kind, Span span, long[][] parts) {
        long[] rows = parts[0].clone();
        for (int word = 0; word < rows.length; word++) {
            if (kind == Formula.Kind.COUNT) {
                rows[word] = count(span, parts, word);
            } else if (kind == Formula.Kind.CHOICE) {
                rows[word] = (rows[word] & parts[1][word]) | (~rows[word] & parts[2][word]);
            } else {
                for (int part = 1; part < parts.length; part++) {
                    rows[word] =
                            kind == Formula.Kind.AND ? rows[word] & parts[part][word] : rows[word] ^ parts[part][word];
                }
            }
        }
        return rows;
    }

    private static long count(Span span, long[][] parts, int word) {
        long[] levels = new long[parts.length + 1];
        levels[0] = -1;
        for (int part = 0; part < parts.length; part++) {
            long holds = parts[part][word];
            for (int level = part; level >= 0; level--) {
                levels[level + 1] |= levels[level] & holds;
                levels[level] &= ~holds;
            }
        }
        long rows = 0;
        for (int level = 0; level < levels.length; level++) {
            rows |= span.holds(level) ? levels[level] : 0;
        }
        return rows;
    }
}
