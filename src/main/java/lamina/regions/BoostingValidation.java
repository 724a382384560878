package lamina.regions;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.Block;
import lamina.fit.Fit;
import lamina.fit.Proposal;
import lamina.fit.Study;
import lamina.fit.bins.Variable;
import lamina.fit.sums.SingleDesign;
import lamina.fit.sums.Vectors;
import lamina.fit.sums.Workers;
import lamina.model.window.LetterWindow;
import lamina.model.window.WordTable;
import lamina.table.prepare.Folds;

/**
 * How many corrections improve a fit. Series are grown without a fold of the rows, from the features refitted
 * without them too, and are judged on those rows alone.
 *
 * @param step the share of each correction that is taken
 * @param gain in likelihood on held-out rows, scaled to all rows, in nats
 * @param error the standard error of that
 */
public record BoostingValidation(Study study, Fit fit, double step, int count, double gain, double error) {
    private static final int FOLDS = 4;
    private static final int ENOUGH_ROWS = 1600;
    /** How many corrections in a row may gain nothing before a series is given up. */
    private static final int PATIENCE = 5;

    /** Each region would have to list the values of a column with more texts. */
    private static final int MOST_TEXTS = 64;

    private static final double GENTLE = 0.12;
    private static final double BOLD = 0.35;

    /** A trial series takes gentle steps for this share of its greatest length, and then bold ones. */
    private static final double GENTLE_SHARE = 0.25;

    /** The final series has up to this many steps for each of the trials'. Many small steps average out the trees' luck. */
    private static final int FINER = 5;

    /** With all rows, and even steps, a series can go this much further than the trials did. */
    private static final double FURTHER = 1.3;

    /** The rows on each side of one fold, and the scores of all rows as fitted without the held ones. */
    private record Part(int[] seen, int[] held, double[] scores) {}

    /** One series, and what it has gained so far on each group of the rows that it does not see. */
    private record Trial(Study study, BoostedTrees series, int[] held, double[] gains) {
        /**
         * Adds one correction. A row's gain in likelihood is the step times its mean gradient before and after.
         *
         * @return what the step's own square cost the held rows, in nats: n steps, each an nth as long, pay an nth of it
         */
        double stepped(double step) {
            return series.grow()
                    .map(correction -> take(correction.tree().design(gains.length), step))
                    .orElse(0.0);
        }

        private double take(SingleDesign design, double step) {
            double[] before = series.evidence().gradient();
            double[] utilities = series.take(design, step).utilities();
            double[] after = series.evidence().gradient();
            short[] regions = design.regionOfRow();
            int outputs = series.evidence().outputs();
            int[] groups = study.groups();
            double square = 0;
            for (int row : held) {
                for (int k = 0, at = row * outputs; k < outputs; k++, at++) {
                    double utility = utilities[regions[row] * outputs + k];
                    gains[groups[row]] += (before[at] + after[at]) / 2 * utility;
                    square += (before[at] - after[at]) / 2 * utility;
                }
            }
            return square;
        }
    }

    /** Finds how far trial series of up to this length gain, and spreads that over steps that are as many as the length allows. */
    public static BoostingValidation tried(Study study, Fit fit, double most) {
        List<Part> parts = Workers.map(
                Folds.of(study.examples(), FOLDS, ENOUGH_ROWS, study.seed()).list(),
                fold -> new Part(fold.training(), fold.held(), fit.scoresWithout(fold.unseen())));
        return new BoostingValidation(study, fit, GENTLE, 0, 0, 0).best(parts, most);
    }

    private BoostingValidation best(List<Part> parts, double most) {
        int[] groups = study.groups();
        double[] gains = new double[groups.length];
        List<Trial> trials = parts.stream()
                .map(part ->
                        new Trial(study, series(part, study.seed() + Arrays.hashCode(part.held)), part.held, gains))
                .toList();
        int[] held =
                parts.stream().flatMapToInt(part -> Arrays.stream(part.held)).toArray();
        double scale = groups.length / (double) held.length;
        double heldGroups =
                Arrays.stream(held).map(row -> groups[row]).distinct().count();
        BoostingValidation best = this;
        double distance = 0;
        double squares = 0;
        for (int length = 1, idle = 0; length <= most && idle < PATIENCE; length++) {
            double stride = length <= GENTLE_SHARE * most ? GENTLE : BOLD;
            squares += Vectors.totals(Vectors.of(Workers.map(trials, trial -> trial.stepped(stride))), 1)[0];
            distance += stride;
            double sum = Arrays.stream(gains).sum();
            double spread = Math.sqrt(Math.max(0, Vectors.dot(gains, gains) - sum * sum / heldGroups));
            idle++;
            int steps = (int) Math.min(most, FINER * length);
            double gain = scale * (sum + squares * (1 - length / (double) steps));
            if (gain > best.gain) {
                best = new BoostingValidation(
                        study, fit, Math.min(BOLD, FURTHER * distance / steps), steps, gain, scale * spread);
                idle = 0;
            }
        }
        return best;
    }

    /** What may be cut: the primitives and the features' computed axes, where the expert has left their utilities free. */
    private BoostedTrees.Axes axes() {
        List<Variable> primitives = study.variables().primitives();
        List<Variable> free = new ArrayList<>();
        Set<String> restricted = new HashSet<>();
        for (int i = 0; i < primitives.size(); i++) {
            Variable axis = primitives.get(i);
            if (study.guidance().restriction(study.weakTables().get(i).feature()) != null) {
                restricted.addAll(axis.columns());
            } else if ((axis.scale().numeric() || axis.scale().size() <= MOST_TEXTS) && study.welcomes(List.of(axis))) {
                free.add(axis);
            }
        }
        Stream<Variable> computed = computed()
                .filter(axis -> !primitives.contains(axis) && Collections.disjoint(axis.columns(), restricted));
        return new BoostedTrees.Axes(free, computed.distinct().toList());
    }

    /** The sums, ratios and the like that features of one member read. Counts, truth values and tables of words are not among them. */
    private Stream<Variable> computed() {
        return fit.blocks().stream()
                .map(block -> block.proposal().feature())
                .filter(feature ->
                        feature.members().size() == 1 && study.guidance().restriction(feature) == null)
                .flatMap(feature -> feature.members().get(0).axes().stream())
                .filter(term -> term.depth() == 0 && !term.parts().isEmpty())
                .filter(term -> !(LetterWindow.in(term) instanceof WordTable))
                .map(study.variables()::of)
                .filter(axis -> axis.scale().numeric() && axis.scale().size() > 2);
    }

    /** The likelihood that the features have gained, in nats. */
    public double explained() {
        return study.start().evidence().loss() - fit.evidence().loss();
    }

    /** A series of the best length, grown on all rows. */
    public List<Proposal> proposals() {
        BoostedTrees series = onAllRows();
        List<Proposal> proposals = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            series.grow().ifPresent(correction -> {
                series.take(correction.tree().design(study.groups().length), step);
                proposals.add(correction.proposal());
            });
        }
        return proposals;
    }

    /** The fit with a step along each of these in turn. Any that the expert's knowledge would restrict is left out. */
    public Fit adding(List<Block> corrections) {
        BoostedTrees series = onAllRows();
        List<Block> taken = corrections.stream()
                .filter(block -> block.restriction() == null)
                .map(block -> {
                    BoostedTrees.Step along = series.take((SingleDesign) block.design(), step);
                    return block.correcting(along.utilities(), along.precisions());
                })
                .toList();
        return fit.with(taken, series.scores(), series.evidence());
    }

    private BoostedTrees onAllRows() {
        int[] all = IntStream.range(0, study.groups().length).toArray();
        return series(new Part(all, new int[0], fit.scores()), study.seed());
    }

    private BoostedTrees series(Part part, long seed) {
        return new BoostedTrees(study, fit.loss(), axes(), part.scores, part.seen, seed);
    }
}
