package lamina.pls0.closure;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.Screening;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variable;
import lamina.fit.loss.Loss;
import lamina.fit.sums.Vectors;
import lamina.fit.sums.Workers;
import lamina.model.Member;
import lamina.pls0.Superposition;
import lamina.pls0.closure.NeighbourCount.Side;
import org.jspecify.annotations.Nullable;

/**
 * Tries each small pattern of two neighbours as a count with a utility for each number. A count can matter only where it
 * is low, as the number of free steps does in a game, and then no sum over the pairs shows it.
 */
public final class NeighbourScreen {
    /** Each cell of the table over a pair takes a bit of a long. */
    private static final int MOST_VALUES = 8;

    private final Screening screening;
    private final Scale scale;
    private final List<Member> pairs;
    private final List<Member> reversed;

    /** For each cell of the table over a pair, and each row, how many pairs fall in it. */
    private final short[][] cells;

    /** A pattern, for one side alone or against its image under a swap, which may turn the board too. */
    private record Trial(Side side, @Nullable ValueSwap swap, boolean turned) {}

    private NeighbourScreen(Screening screening, Superposition neighbours) {
        this.screening = screening;
        scale = neighbours.descriptor().scales().get(0);
        pairs = neighbours.members();
        reversed = pairs.stream()
                .map(pair -> Member.of(pair.axes().get(1), pair.axes().get(0)))
                .toList();
        int size = scale.size();
        cells = new short[size * size][screening.rows()];
        for (Member pair : pairs) {
            List<Variable> axes = screening.axes(pair);
            short[] first = axes.get(0).codes();
            short[] second = axes.get(1).codes();
            for (int row = 0; row < first.length; row++) {
                if (first[row] < size && second[row] < size) {
                    cells[first[row] * size + second[row]][row]++;
                }
            }
        }
    }

    /** For each board of a few text values, so many of the best counts, best first. */
    public static List<NeighbourCount> strongest(Screening screening, double count) {
        return LayoutSets.neighbours(screening).stream()
                .map(Closure::superposition)
                .filter(neighbours -> {
                    Scale scale = neighbours.descriptor().scales().get(0);
                    return !scale.numeric() && scale.size() <= MOST_VALUES;
                })
                .flatMap(neighbours ->
                        new NeighbourScreen(screening, neighbours).search().limit((long) count))
                .toList();
    }

    private Stream<NeighbourCount> search() {
        List<ValueSwap> swaps = ValueSwap.of(scale, -1, null);
        Set<Set<Long>> mirrored = new HashSet<>();
        List<Trial> trials = new ArrayList<>();
        for (Side side : patterns()) {
            trials.add(new Trial(side, null, false));
            for (ValueSwap swap : swaps) {
                for (boolean turned : List.of(false, true)) {
                    Trial trial = new Trial(side, swap, turned);
                    long image = mask(image(trial, swap));
                    // A pattern less its image is the same feature as the image less the pattern.
                    if (image != mask(side) && mirrored.add(Set.of(mask(side), image))) {
                        trials.add(trial);
                    }
                }
            }
        }
        double cost = screening.settings().number("feature-cost") + Math.log(trials.size());
        return Workers.map(trials, trial -> scored(trial, cost)).stream()
                .sorted(Comparator.comparingDouble(count -> -count.gain()));
    }

    /** The values in the order of the mean target where they stand, as the paper orders a square's from -2 to 2. */
    private List<String> byUtility() {
        Loss loss = Loss.of(screening.study().examples());
        double[] gradient =
                loss.at(Vectors.repeat(loss.usual(), loss.weights().length)).gradient();
        int[] rows = screening.study().screenedRows();
        int size = scale.size();
        double[] sums = new double[size];
        double[] counts = new double[size];
        for (int cell = 0; cell < cells.length; cell++) {
            double sum = 0;
            double count = 0;
            for (int row = 0; row < rows.length; row++) {
                sum += cells[cell][row] * gradient[rows[row] * loss.outputs()];
                count += cells[cell][row];
            }
            for (int value : new int[] {cell / size, cell % size}) {
                sums[value] += sum;
                counts[value] += count;
            }
        }
        return IntStream.range(0, size)
                .boxed()
                .sorted(Comparator.comparingDouble(value -> sums[value] / (counts[value] + 1)))
                .map(scale.texts()::get)
                .toList();
    }

    /** A value, or two of like utility, beside others or beside the same. No two patterns count the same cells. */
    private List<Side> patterns() {
        List<String> values = byUtility();
        List<List<String>> sets = new ArrayList<>();
        for (int at = 0; at < values.size(); at++) {
            sets.add(List.of(values.get(at)));
            if (at > 0 && values.size() > 2) {
                sets.add(List.of(values.get(at - 1), values.get(at)));
            }
        }
        List<Side> patterns = new ArrayList<>();
        for (List<String> first : sets) {
            for (List<String> second : sets) {
                boolean apart = first.stream().noneMatch(second::contains);
                if (apart || first.equals(second)) {
                    patterns.add(new Side(pairs, first, List.of(), second));
                }
                for (List<String> eitherWay : sets) {
                    if (apart && second.size() == 1 && first.containsAll(eitherWay)) {
                        patterns.add(new Side(pairs, first, eitherWay, second));
                        patterns.add(new Side(reversed, first, eitherWay, second));
                    }
                }
            }
        }
        Set<Long> seen = new HashSet<>();
        return patterns.stream().filter(side -> seen.add(mask(side))).toList();
    }

    private Side image(Trial trial, ValueSwap swap) {
        Side side = trial.side;
        return new Side(
                trial.turned == side.pairs().equals(pairs) ? reversed : pairs,
                swapped(side.first(), swap),
                swapped(side.eitherWay(), swap),
                swapped(side.second(), swap));
    }

    private static List<String> swapped(List<String> values, ValueSwap swap) {
        return values.stream()
                .map(value ->
                        swap.from().contains(value) ? swap.to().get(swap.from().indexOf(value)) : value)
                .toList();
    }

    /** A bit for each cell that a side counts. */
    private long mask(Side side) {
        boolean forward = side.pairs().equals(pairs);
        long mask = 0;
        for (String second : side.second()) {
            for (String first : side.first()) {
                mask |= forward ? bit(first, second) : bit(second, first);
            }
            for (String first : side.eitherWay()) {
                mask |= forward ? bit(second, first) : bit(first, second);
            }
        }
        return mask;
    }

    private long bit(String first, String second) {
        return 1L
                << (scale.texts().indexOf(first) * scale.size() + scale.texts().indexOf(second));
    }

    private short[] counts(Side side) {
        short[] counts = new short[screening.rows()];
        for (long rest = mask(side); rest != 0; rest &= rest - 1) {
            short[] cell = cells[Long.numberOfTrailingZeros(rest)];
            for (int row = 0; row < counts.length; row++) {
                counts[row] += cell[row];
            }
        }
        return counts;
    }

    /** Each number gets a utility as if it stood alone. A row in which both sides have the same count says nothing. */
    private NeighbourCount scored(Trial trial, double cost) {
        ValueSwap swap = trial.swap;
        List<Side> sides = swap == null ? List.of(trial.side) : List.of(trial.side, image(trial, swap));
        int outputs = screening.outputs();
        int width = screening.width();
        double[] own = new double[(pairs.size() + 1) * width];
        double[] against = new double[own.length];
        short[] counts = counts(trial.side);
        if (swap == null) {
            screening.tally(counts, own);
        } else {
            short[] others = counts(sides.get(1));
            int[] unequal = new int[counts.length];
            int size = 0;
            for (int row = 0; row < counts.length; row++) {
                unequal[size] = row;
                size += counts[row] == others[row] ? 0 : 1;
            }
            screening.tally(counts, unequal, size, own);
            screening.tally(others, unequal, size, against);
        }
        double ridge = screening.ridges()[1];
        double gain = IntStream.range(0, own.length)
                .filter(at -> at % width < outputs)
                .mapToDouble(at -> {
                    double curvature = own[at + outputs] + against[at + outputs];
                    return Math.pow(own[at] - against[at], 2) / (curvature + ridge) - Math.log(1 + curvature / ridge);
                })
                .sum();
        boolean backwards = sides.size() == 2 && !sides.get(0).pairs().equals(pairs);
        return new NeighbourCount(backwards ? List.of(sides.get(1), sides.get(0)) : sides, gain / 2, cost);
    }
}
