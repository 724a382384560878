package lamina.pls0.cluster;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.Fit;
import lamina.fit.Prior;
import lamina.fit.Proposal;
import lamina.fit.bins.Variable;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;
import lamina.fit.sums.Workers;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Region;
import lamina.pls0.Superposition;
import lamina.select.Round;

/**
 * Shrunken tables over three columns of text. A whole one would have thousands of cells, most of them nearly empty, so
 * each has a region only for its common cells.
 */
public final class TripleTables {
    /** A cell's number must fit a code. */
    private static final int MOST_CELLS = Short.MAX_VALUE;

    private record Trial(List<Variable> axes, int[] cells, double gain) {}

    private TripleTables() {}

    /**
     * The tables whose cells differ most from what the round's features say, best first.
     *
     * @param columns how many columns to combine: those that show most alone
     * @param rows the fewest in a cell that gets a region
     */
    public static List<Proposal> strongest(Round round, double count, double columns, double rows) {
        Fit fit = round.fit();
        List<Variable> texts = round.ranked().stream()
                .filter(axis -> !axis.scale().numeric())
                .limit((long) columns)
                .map(axis -> fit.variables().of(axis.term()))
                .sorted(Comparator.comparingInt(fit.variables().primitives()::indexOf))
                .toList();
        List<List<Variable>> triples = new ArrayList<>();
        for (int first = 0; first < texts.size(); first++) {
            for (int second = first + 1; second < texts.size(); second++) {
                for (Variable third : texts.subList(second + 1, texts.size())) {
                    List<Variable> axes = List.of(texts.get(first), texts.get(second), third);
                    if (cells(axes) <= MOST_CELLS && round.survey().welcomes(axes) && !tabled(fit, axes)) {
                        triples.add(axes);
                    }
                }
            }
        }
        return Workers.map(triples, axes -> trial(axes, fit.evidence(), rows)).stream()
                .filter(trial -> trial.cells.length > 1 && trial.gain > 0)
                .sorted(Comparator.comparingDouble(trial -> -trial.gain))
                .limit((long) count)
                .map(TripleTables::table)
                .toList();
    }

    private static boolean tabled(Fit fit, List<Variable> axes) {
        return fit.blocks().stream()
                .anyMatch(block -> block.proposal().feature().members().equals(List.of(Superposition.member(axes))));
    }

    /** With the missing value, whose code is the last. */
    private static int levels(Variable axis) {
        return axis.scale().size() + 1;
    }

    private static double cells(List<Variable> axes) {
        return axes.stream().mapToDouble(TripleTables::levels).reduce(1, (a, b) -> a * b);
    }

    /** The gain is the log marginal likelihood, where the prior on a cell's utility weighs as much as the fewest rows. */
    private static Trial trial(List<Variable> axes, Evidence evidence, double rows) {
        short[] first = axes.get(0).codes();
        short[] second = axes.get(1).codes();
        short[] third = axes.get(2).codes();
        int middle = levels(axes.get(1));
        int last = levels(axes.get(2));
        int outputs = evidence.outputs();
        double[] gradient = evidence.gradient();
        int[] counts = new int[(int) cells(axes)];
        double[] sums = new double[counts.length * outputs];
        for (int row = 0; row < first.length; row++) {
            int cell = (first[row] * middle + second[row]) * last + third[row];
            counts[cell]++;
            for (int k = 0; k < outputs; k++) {
                sums[cell * outputs + k] += gradient[row * outputs + k];
            }
        }
        int[] common = IntStream.range(0, counts.length)
                .filter(cell -> counts[cell] >= rows)
                .toArray();
        double[] curvatureOfARow = Vectors.times(1.0 / first.length, evidence.totalCurvature());
        double gain = 0;
        for (int cell : common) {
            for (int k = 0; k < outputs; k++) {
                double sum = sums[cell * outputs + k];
                gain += sum * sum / (curvatureOfARow[k] * (counts[cell] + rows)) - Math.log(1 + counts[cell] / rows);
            }
        }
        return new Trial(axes, common, gain / 2);
    }

    private static Proposal table(Trial trial) {
        List<Region> regions = new ArrayList<>();
        for (int cell : trial.cells) {
            List<Condition> conditions = new ArrayList<>();
            int rest = cell;
            for (int axis = 2; axis >= 0; axis--) {
                List<String> texts = trial.axes.get(axis).scale().texts();
                int code = rest % (texts.size() + 1);
                boolean missing = code == texts.size();
                conditions.add(0, new Condition.Among(axis, missing ? List.of() : List.of(texts.get(code)), missing));
                rest /= texts.size() + 1;
            }
            regions.add(new Region(conditions));
        }
        return new Proposal(
                new Feature(regions, List.of(Superposition.member(trial.axes))),
                Prior.independent(regions.size()),
                0,
                true);
    }
}
