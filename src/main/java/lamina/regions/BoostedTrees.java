package lamina.regions;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import lamina.fit.Prior;
import lamina.fit.Proposal;
import lamina.fit.Settings;
import lamina.fit.Study;
import lamina.fit.bins.Variable;
import lamina.fit.loss.Loss;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.SingleDesign;
import lamina.model.Term;

/** A series of corrections, each grown on what the ones before it leave, and each taken only in part: gradient boosting. */
final class BoostedTrees {
    private static final double SHARE_OF_ROWS = 0.7;
    private static final double SHARE_OF_AXES = 0.4;
    private static final int FEWEST_AXES = 6;
    private static final int MOST_TEXTS = 12;
    private static final double CLASS_RIDGE = 1;
    private static final double NUMBER_RIDGE = 8;

    /** What may be cut. */
    record Axes(List<Variable> primitives, List<Variable> computed) {
        /** A computed axis counts as the columns that it reads. */
        long arity(List<Variable> together) {
            Set<Term> read = new HashSet<>();
            for (Variable axis : together) {
                if (computed.contains(axis)) {
                    axis.columns().forEach(column -> read.add(new Term.Input(column)));
                } else {
                    read.add(axis.term());
                }
            }
            return read.size();
        }
    }

    /** Judges a cut by the penalised likelihood alone, with no cost of naming: held-out rows judge the whole series. */
    private record ByLikelihood(double ridge, int mostTexts) implements SplitFinder.Criterion {
        @Override
        public double gain(double[] part, double[] whole, double toBeat) {
            double twice = 0;
            for (int k = 0, h = whole.length / 2; h < whole.length; k++, h++) {
                double rest = whole[k] - part[k];
                // The sum of both sides' g^2 / (h + ridge), less the whole's, over one denominator.
                double left = part[h] + ridge;
                double right = whole[h] - part[h] + ridge;
                double both = whole[h] + ridge;
                twice += ((part[k] * part[k] * right + rest * rest * left) * both - whole[k] * whole[k] * left * right)
                        / (left * right * both);
            }
            return twice / 2;
        }
    }

    private final Study study;
    private final Loss loss;
    private final Axes axes;
    private final int[] rows;

    private final double ridge;
    private final SplittableRandom random;
    private final double[] scores;
    private Evidence evidence;

    /** A tree, and its leaves as a feature when that is asked for. */
    record Correction(TreeGrower grower, TreeGrower.Tree tree) {
        Proposal proposal() {
            return new Proposal(
                    grower.feature(tree.leaves()),
                    Prior.independent(tree.leaves().size()),
                    0,
                    true);
        }
    }

    /** The utilities of one step, and their precisions. */
    record Step(double[] utilities, double[] precisions) {}

    /** Starts from these scores, and learns from these rows alone. */
    BoostedTrees(Study study, Loss loss, Axes axes, double[] scores, int[] rows, long seed) {
        this.study = study;
        this.loss = loss;
        this.axes = axes;
        this.rows = rows;
        this.ridge = loss instanceof NumberLoss ? NUMBER_RIDGE : CLASS_RIDGE;
        this.random = new SplittableRandom(seed);
        this.scores = scores.clone();
        this.evidence = loss.at(scores);
    }

    /** Per row and output, for all rows. The array changes with each step. */
    double[] scores() {
        return scores;
    }

    Evidence evidence() {
        return evidence;
    }

    /** The next correction, grown on a fresh sample of the rows and axes; empty if there is nothing to cut. */
    Optional<Correction> grow() {
        Settings settings = study.settings();
        double share = Math.min(SHARE_OF_ROWS, settings.number("screened-rows") / 2 / rows.length);
        int[] some = new int[rows.length];
        int count = 0;
        for (int row : rows) {
            some[count] = row;
            count += random.nextDouble() < share ? 1 : 0;
        }
        double axisShare = Math.max(SHARE_OF_AXES, FEWEST_AXES / (double) axes.primitives.size());
        List<Variable> drawn = Stream.concat(
                        axes.primitives.stream().filter(axis -> random.nextDouble() < axisShare),
                        axes.computed.stream().filter(axis -> random.nextDouble() < SHARE_OF_AXES))
                .toList();
        int regions = (int) Math.min(settings.count("correction-regions"), Math.sqrt(rows.length) * 0.8);
        int arity = settings.count("max-arity");
        TreeGrower grower =
                new TreeGrower(evidence, drawn, together -> axes.arity(together) <= arity && study.welcomes(together));
        TreeGrower.Tree tree = grower.grown(Arrays.copyOf(some, count), regions, new ByLikelihood(ridge, MOST_TEXTS));
        return tree.forks().isEmpty() ? Optional.empty() : Optional.of(new Correction(grower, tree));
    }

    /** Takes this share of the correction that has these regions. */
    Step take(SingleDesign design, double step) {
        int outputs = loss.outputs();
        double[] sums = evidence.tally(
                design.regionOfRow(), rows, rows.length, new double[(design.regions() + 1) * 2 * outputs]);
        double[] utilities = new double[design.regions() * outputs];
        double[] precisions = new double[utilities.length];
        for (int i = 0; i < utilities.length; i++) {
            int at = i + i / outputs * outputs;
            precisions[i] = sums[at + outputs] + ridge;
            utilities[i] = step * sums[at] / precisions[i];
        }
        design.addTo(scores, utilities, outputs);
        evidence = loss.at(scores);
        return new Step(utilities, precisions);
    }
}
