package lamina.model;

import java.util.Arrays;
import java.util.List;
import lamina.table.Sorting;

/**
 * Straight lines between knots, each of which has a utility.
 *
 * @param knots at least two, in rising order
 * @param runsBelow whether the first line goes on below the first knot; else that knot's utility holds there
 * @param runsAbove the same for the last line
 */
public record Curve(List<Double> knots, boolean runsBelow, boolean runsAbove) {
    /** A line goes on for this many times the distance from the first knot to the last, so that no prediction overflows. */
    public static final double REACH = 10;

    /** The condition of a curve that counts wherever its axis has a value. */
    public static final Condition ANY_NUMBER = new Condition.Between(0, null, null, false);

    public Curve {
        knots = List.copyOf(knots);
    }

    /** The least number that it tells from greater ones. */
    public double least() {
        return knots.get(0) - (runsBelow ? REACH * span() : 0);
    }

    /** The greatest number that it tells from smaller ones. */
    public double greatest() {
        return knots.get(knots.size() - 1) + (runsAbove ? REACH * span() : 0);
    }

    private double span() {
        return knots.get(knots.size() - 1) - knots.get(0);
    }

    /** The line that a number lies on: the index of its first knot. */
    public int line(double number) {
        int low = 0;
        int high = knots.size() - 2;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (knots.get(middle) <= number) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** How far along that line it lies: the share of the second knot's utility, with the rest the first's. */
    public double along(double number, int line) {
        return (Math.max(least(), Math.min(greatest(), number)) - knots.get(line))
                / (knots.get(line + 1) - knots.get(line));
    }

    /** Writes the {@link #line} of each number, and returns how far {@link #along} it each lies. */
    public double[] place(double[] numbers, short[] lines) {
        double[] all = knots.stream().mapToDouble(Double::doubleValue).toArray();
        double[] inner = new double[all.length - 2];
        Arrays.setAll(inner, knot -> Math.nextDown(all[knot + 1]));
        double least = least();
        double greatest = greatest();
        double[] along = new double[numbers.length];
        for (int row = 0; row < numbers.length; row++) {
            double number = numbers[row];
            int line = Sorting.below(inner, number);
            lines[row] = (short) line;
            along[row] = ((number < least ? least : number > greatest ? greatest : number) - all[line])
                    / (all[line + 1] - all[line]);
        }
        return along;
    }
}
