package lamina.table.prepare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;

/**
 * Deals the rows that are held out, for any purpose. No group has rows on both sides of a fold, and no row is held out
 * twice. Where the rows have an order in time, the held rows are later than all that are learned from.
 *
 * @param list empty if the rows cannot be parted
 * @param later whether the held rows are later ones
 */
public record Folds(List<Fold> list, boolean later) {
    /** A standard error comes from the differences between held-out groups. */
    private static final int ENOUGH_GROUPS = 5;

    /** At least this share of the rows is earlier than any that is held out, ties allowing. */
    private static final double EARLIEST = 0.5;

    /** The share of a panel's rows that count as later. */
    private static final double PANEL_LATER = 1 / 3.0;

    /** It is a panel if a larger share of the earlier rows is in groups that have held rows. */
    private static final double MOST_LOST = 0.25;

    /** The rows on each side, in file order. Some may be on neither. */
    public record Fold(int[] training, int[] held) {
        /** Whether a row is not learned from. */
        public IntPredicate unseen() {
            return row -> Arrays.binarySearch(training, row) < 0;
        }
    }

    /** As many of so many folds as it takes to hold out enough rows: all for a small table, and one for a large one. */
    public static Folds of(Examples examples, int most, double enoughRows, long seed) {
        Dealer dealer = new Dealer(examples, enoughRows, seed);
        NumberColumn time = examples.time();
        List<Fold> forward = time == null ? List.of() : dealer.forward(time.numbers(), most);
        return forward.isEmpty()
                ? new Folds(dealer.byGroup(most, row -> true, row -> true), false)
                : new Folds(forward, true);
    }

    /** All the rows that are held out. */
    public int[] held() {
        return list.stream().flatMapToInt(fold -> Arrays.stream(fold.held)).toArray();
    }

    private record Dealer(Examples examples, Codes groups, double enoughRows, long seed) {
        Dealer(Examples examples, double enoughRows, long seed) {
            this(examples, Codes.of(examples.groups()), enoughRows, seed);
        }

        /** Deals the groups of the rows that may be held, class by class, each to the fold that is smallest so far. */
        List<Fold> byGroup(int most, IntPredicate mayHold, IntPredicate mayLearn) {
            double[] groupSizes = new double[groups.count()];
            int[] classOfGroup = new int[groups.count()];
            for (int row : rows(mayHold)) {
                groupSizes[groups.ofRow()[row]] += examples.counts()[row];
                classOfGroup[groups.ofRow()[row]] =
                        examples.target() instanceof TextColumn classes ? classes.codes()[row] : 0;
            }
            List<Integer> order = IntStream.range(0, groups.count())
                    .filter(group -> groupSizes[group] > 0)
                    .boxed()
                    .collect(Collectors.toList());
            Collections.shuffle(order, new Random(seed));
            order.sort(Comparator.comparingInt(group -> classOfGroup[group]));
            double[] sizes = new double[Math.min(most, order.size())];
            int[] foldOfGroup = new int[groups.count()];
            for (int group : order) {
                for (int fold = 1; fold < sizes.length; fold++) {
                    foldOfGroup[group] = sizes[fold] < sizes[foldOfGroup[group]] ? fold : foldOfGroup[group];
                }
                sizes[foldOfGroup[group]] += groupSizes[group];
            }
            List<Fold> folds = new ArrayList<>();
            for (int fold = 0; fold < sizes.length && !enough(folds); fold++) {
                int dealt = fold;
                add(folds, row -> mayHold.test(row) && foldOfGroup[groups.ofRow()[row]] == dealt, mayLearn);
            }
            return folds;
        }

        /** Holds out the latest stretch, then the one before it, and so on. A row with no time counts as early. */
        List<Fold> forward(double[] times, int most) {
            double[] sorted = Arrays.stream(times)
                    .filter(time -> !Double.isNaN(time))
                    .sorted()
                    .toArray();
            if (sorted.length == 0) {
                return List.of();
            }
            double wanted = Math.ceil(most * enoughRows / effective(rows(row -> true)));
            int count = (int) Math.max(1, Math.min(most, wanted));
            double share = Math.min(1.0 / most, (1 - EARLIEST) / count);
            List<Fold> folds = new ArrayList<>();
            for (int fold = 0; fold < count; fold++) {
                double from = start(sorted, (fold + 1) * share);
                double until = fold == 0 ? Double.NaN : start(sorted, fold * share);
                add(folds, row -> times[row] >= from && !(times[row] >= until), row -> !(times[row] >= from));
            }
            double latest = start(sorted, share);
            int earlier = rows(row -> !(times[row] >= latest)).length;
            if (!folds.isEmpty() && folds.get(0).training.length >= (1 - MOST_LOST) * earlier) {
                return folds;
            }
            // In a panel most groups go on throughout, so each fold holds out the later rows of only some of them.
            double from = start(sorted, PANEL_LATER);
            return byGroup(most, row -> times[row] >= from, row -> !(times[row] >= from));
        }

        /** The time at which the latest share of the rows starts. It is after the first time, if any is. */
        private static double start(double[] sorted, double share) {
            int at = Math.min(sorted.length - 1, (int) Math.round((1 - share) * sorted.length));
            while (at < sorted.length - 1 && sorted[at] == sorted[0]) {
                at++;
            }
            return sorted[at];
        }

        /** Adds a fold, unless one of its sides would be empty. */
        private void add(List<Fold> folds, IntPredicate hold, IntPredicate mayLearn) {
            int[] held = rows(hold);
            boolean[] heldGroups = new boolean[groups.count()];
            Arrays.stream(held).forEach(row -> heldGroups[groups.ofRow()[row]] = true);
            int[] training = rows(row -> mayLearn.test(row) && !heldGroups[groups.ofRow()[row]]);
            if (held.length > 0 && training.length > 0) {
                folds.add(new Fold(training, held));
            }
        }

        private boolean enough(List<Fold> folds) {
            int[] held = new Folds(folds, false).held();
            return effective(held) >= enoughRows
                    && Arrays.stream(held)
                                    .map(row -> groups.ofRow()[row])
                                    .distinct()
                                    .limit(ENOUGH_GROUPS)
                                    .count()
                            == ENOUGH_GROUPS;
        }

        /** How many rows of equal weight would give as precise a mean: Kish's effective sample size. */
        private double effective(int[] rows) {
            double sum = 0;
            double squares = 0;
            for (int row : rows) {
                double weight = examples.weights()[row];
                sum += examples.counts()[row] * weight;
                squares += examples.counts()[row] * weight * weight;
            }
            return rows.length == 0 ? 0 : sum / squares * sum;
        }

        private int[] rows(IntPredicate test) {
            return IntStream.range(0, examples.rows()).filter(test).toArray();
        }
    }
}
