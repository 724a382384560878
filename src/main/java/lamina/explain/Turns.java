package lamina.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The shape of a run of utilities, as a reader would see it.
 *
 * @param places the first, each peak and trough that stands out, and the last
 * @param rising whether it rises from the first of these to the second
 * @param steady whether it never goes the other way between two of them
 */
record Turns(List<Integer> places, boolean rising, boolean steady) {
    /** The share of the range that makes a turn stand out. */
    static final double STANDS_OUT = 0.1;

    /** The same for a turn that is worth a mention where there is room. */
    static final double SHOWS = 0.03;

    /** A step back of this share of the range is only rounding, as between regions that a direction has pooled. */
    private static final double ROUNDING = 1e-9;

    /** Of at least two values. A turn counts if they move by this share of their range on both sides of it. */
    static Turns of(double[] values, double share) {
        double range = Arrays.stream(values).max().orElse(0)
                - Arrays.stream(values).min().orElse(0);
        List<Integer> places = new ArrayList<>(List.of(0));
        int first = 0;
        int direction = 0;
        for (int at = 1, high = 0, low = 0; at < values.length; at++) {
            high = values[at] > values[high] ? at : high;
            low = values[at] < values[low] ? at : low;
            int now = direction >= 0 && values[high] - values[at] > share * range
                    ? -1
                    : direction <= 0 && values[at] - values[low] > share * range ? 1 : direction;
            if (now != direction) {
                if (direction == 0) {
                    first = now;
                } else {
                    places.add(now < 0 ? high : low);
                }
                direction = now;
                high = at;
                low = at;
            }
        }
        places.add(values.length - 1);
        int start = first;
        boolean steady = IntStream.range(1, places.size()).allMatch(leg -> IntStream.range(
                        places.get(leg - 1), places.get(leg))
                .allMatch(at -> (leg % 2 == 1 ? start : -start) * (values[at + 1] - values[at]) >= -ROUNDING * range));
        return new Turns(first == 0 ? List.of() : places, first > 0, steady);
    }

    /** How often it changes direction. */
    int count() {
        return Math.max(0, places.size() - 2);
    }

    String shape() {
        String first = rising ? "rises" : "falls";
        String second = rising ? "falls" : "rises";
        if (places.isEmpty()) {
            return "stays level";
        }
        return switch (count()) {
            case 0 -> (steady ? "" : "mostly ") + first;
            case 1 -> first + ", then " + second;
            default -> first + " and " + second + " by turns";
        };
    }
}
