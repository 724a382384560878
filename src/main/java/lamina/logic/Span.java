package lamina.logic;

import java.util.ArrayList;
import java.util.List;

/** The counts whose remainder by {@code modulus} lies from {@code least} to {@code most}. A modulus of 0 leaves them whole. */
public record Span(int least, int most, int modulus) {
    public static final Span NONE = new Span(0, 0, 0);

    /** One of each span and its complement, for a count of this many members under a modulus. */
    public static List<Span> all(int members, int modulus) {
        List<Span> spans = new ArrayList<>();
        add(spans, modulus == 0 || modulus > members ? members + 1 : modulus, modulus > members ? 0 : modulus);
        return spans;
    }

    private static void add(List<Span> spans, int values, int modulus) {
        for (int least = 0; least < values - 1; least++) {
            for (int most = least; most < values - 1; most++) {
                spans.add(new Span(least, most, modulus));
            }
        }
    }

    boolean holds(int count) {
        int value = modulus == 0 ? count : count % modulus;
        return value >= least && value <= most;
    }

    /** The same rows, by the count of the members that fail. Remainders may then wrap round, with the least above the most. */
    Span ofOpposites(int members) {
        return modulus == 0
                ? new Span(members - most, members - least, 0)
                : new Span(Math.floorMod(members - most, modulus), Math.floorMod(members - least, modulus), modulus);
    }

    /** Of naming it, in nats. Half of the belief goes to thresholds, a quarter to single counts, and the rest to ranges and remainders. */
    public double cost(int members) {
        if (modulus > 0) {
            return Math.log(4.0 * (modulus - 1) * (modulus - 2) * modulus * (modulus - 1));
        } else if (least == 0) {
            return Math.log(2.0 * Math.max(1, members - 2));
        }
        return Math.log(4.0 * (members - 1) * (least == most ? 1 : members - 2));
    }
}
