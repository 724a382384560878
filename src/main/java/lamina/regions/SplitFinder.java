package lamina.regions;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variable;
import lamina.fit.sums.Evidence;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds the boundary across one axis that best divides a rectangle. Sums of evidence hold a
 * gradient for each output, and then a curvature for each.
 */
record SplitFinder(Evidence evidence, SplitFinder.Criterion criterion) {
    /** Scores that differ by less are tied, and the first wins. */
    static final double TIE = 1e-9;

    /**
     * A boundary.
     *
     * @param first for each code of the axis, and last for a missing value, whether it is on the first side
     * @param sums of the evidence on that side
     * @param score the gain less the cost, in nats
     */
    record Cut(Variable axis, boolean[] first, double[] sums, double cost, double score) {
        /** The rows on each side. */
        int[][] divide(int[] rows) {
            short[] codes = axis.codes();
            boolean[] first = this.first;
            int[] left = new int[rows.length];
            int[] right = new int[rows.length];
            int lefts = 0;
            for (int i = 0; i < rows.length; i++) {
                left[lefts] = rows[i];
                right[i - lefts] = rows[i];
                lefts += first[codes[rows[i]]] ? 1 : 0;
            }
            return new int[][] {Arrays.copyOf(left, lefts), Arrays.copyOf(right, rows.length - lefts)};
        }
    }

    /** Says which boundary is best. */
    interface Criterion {
        /** What dividing a part from the whole gains, in nats. Below {@code toBeat}, any smaller number will do. */
        double gain(double[] part, double[] whole, double toBeat);

        /** The cost of naming a boundary among so many values of an axis, in nats. */
        default double cost(Variable axis, int values) {
            return 0;
        }

        /** Shrinks the utilities by which texts are ranked. */
        default double ridge() {
            return 0;
        }

        /** Up to so many texts are divided into two sets; of more, one is set against the rest. */
        default int mostTexts() {
            return Integer.MAX_VALUE;
        }
    }

    Optional<Cut> best(Rectangle whole, List<Variable> axes) {
        Cut best = null;
        for (Variable axis : axes) {
            Cut cut = along(whole, axis, best == null ? Double.NEGATIVE_INFINITY : best.score);
            best = cut == null ? best : cut;
        }
        return Optional.ofNullable(best);
    }

    /** The best cut along one axis, if any beats that score. */
    private @Nullable Cut along(Rectangle whole, Variable axis, double toBeat) {
        Scale scale = axis.scale();
        int outputs = evidence.outputs();
        int width = 2 * outputs;
        int missing = scale.size() * width;
        double[] all = whole.sums();
        double[] sums = evidence.tally(axis.codes(), whole.rows(), whole.rows().length, new double[missing + width]);
        int[] order = order(scale, sums, all);
        boolean single = !scale.numeric() && order.length > criterion.mostTexts();
        boolean anyMissing = sums[missing + outputs] > 0;
        double cost = criterion.cost(axis, order.length);
        double[] first = new double[width];
        double[] joined = new double[width];
        double most = toBeat + cost;
        int bestLast = -1;
        boolean withMissing = false;
        // Missing values may go either way. They may have a side to themselves only among texts.
        int ends = single || (anyMissing && !scale.numeric()) ? order.length : order.length - 1;
        for (int last = 0; last < ends; last++) {
            for (int i = 0; i < width; i++) {
                first[i] = (single ? 0 : first[i]) + sums[order[last] * width + i];
                joined[i] = first[i] + sums[missing + i];
            }
            int routes = anyMissing && (single || last < order.length - 1) ? 2 : 1;
            for (int route = 0; route < routes; route++) {
                double[] part = route == 0 ? first : joined;
                double gain = criterion.gain(part, all, most);
                if (gain > most + TIE) {
                    most = gain;
                    bestLast = last;
                    // Where no value is missing now, a later missing one goes with the larger side.
                    withMissing = anyMissing ? route == 1 : 2 * first[outputs] >= all[outputs];
                }
            }
        }
        if (bestLast < 0) {
            return null;
        }
        boolean[] side = new boolean[scale.size() + 1];
        side[scale.size()] = withMissing;
        double[] bestSums = withMissing ? Arrays.copyOfRange(sums, missing, missing + width) : new double[width];
        if (scale.numeric()) {
            Arrays.fill(side, 0, order[bestLast], true);
        }
        for (int at = single ? bestLast : 0; at <= bestLast; at++) {
            side[order[at]] = true;
            for (int i = 0; i < width; i++) {
                bestSums[i] += sums[order[at] * width + i];
            }
        }
        return new Cut(axis, side, bestSums, cost, most - cost);
    }

    /** The codes that the rows have. Texts are ranked by their utility for the output that tells them apart most. */
    private int[] order(Scale scale, double[] sums, double[] all) {
        int width = all.length;
        int outputs = width / 2;
        int[] present = new int[scale.size()];
        int count = 0;
        for (int code = 0; code < scale.size(); code++) {
            present[count] = code;
            count += sums[code * width + outputs] > 0 ? 1 : 0;
        }
        present = Arrays.copyOf(present, count);
        if (scale.numeric() || count < 3 || count > criterion.mostTexts()) {
            return present;
        }
        double ridge = criterion.ridge();
        int telling = 0;
        double most = Double.NEGATIVE_INFINITY;
        for (int k = 0; k < outputs; k++) {
            double gain = -all[k] * all[k] / (all[outputs + k] + ridge);
            for (int code : present) {
                gain += sums[code * width + k] * sums[code * width + k] / (sums[code * width + outputs + k] + ridge);
            }
            telling = gain > most ? k : telling;
            most = Math.max(most, gain);
        }
        double[] utilities = new double[scale.size()];
        for (int code : present) {
            utilities[code] = sums[code * width + telling] / (sums[code * width + outputs + telling] + ridge);
        }
        Integer[] ranked = ArrayUtils.toObject(present);
        Arrays.sort(ranked, (one, other) -> Double.compare(utilities[one], utilities[other]));
        return ArrayUtils.toPrimitive(ranked);
    }
}
