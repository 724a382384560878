package lamina.numeric;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import lamina.fit.Block;
import lamina.fit.Curves;
import lamina.fit.Fit;
import lamina.fit.Posterior;
import lamina.fit.Proposal;
import lamina.fit.Study;
import lamina.fit.loss.Loss;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.BandMatrix;
import lamina.fit.sums.Design;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Hessian;
import lamina.fit.sums.Vectors;
import lamina.model.Curve;
import lamina.model.Feature;
import lamina.model.Op;
import lamina.model.Term;
import org.jspecify.annotations.Nullable;

/** Chooses the knots of one fitted curve, or of a table over one number, with all other features held still. */
final class KnotSearch {
    private static final int FEWEST_STEPS = 5;

    /** A line goes on past its end if its slope is this many standard errors, and it spans this share of the rows. */
    private static final double SURE = 4;

    private static final double LEAST_SHARE = 0.3;

    /** A law's exponent is taken as round if it lies within this many standard errors of that. */
    private static final double ROUND = 3;

    /** A choice of knots, with the log marginal likelihood that it gains, and its utilities and their Hessian. */
    private record Trial(int[] kept, double gain, double[] utilities, Hessian hessian) {}

    private final Block block;
    private final Study study;
    private final Loss loss;
    private final Term term;
    private final double[] knots;
    private final int unrelated;
    private final int outputs;
    private final Hessian hessian;
    private final double[] gradient;
    private final long[] support;

    private KnotSearch(Block block, Fit fit, Study study, double[] knots) {
        this.block = block;
        this.study = study;
        this.knots = knots;
        loss = fit.loss();
        term = block.proposal().feature().members().get(0).axes().get(0);
        outputs = loss.outputs();
        Feature whole = Curves.through(
                        term,
                        study.variables(),
                        knots,
                        IntStream.range(0, knots.length).toArray(),
                        0,
                        false)
                .feature();
        unrelated = whole.regions().size() - 1;
        Design design = whole.equals(block.proposal().feature()) ? block.design() : Design.of(whole, study.variables());
        Evidence evidence = fit.evidence();
        double[] own = new double[evidence.gradient().length];
        block.design().addTo(own, block.utilities(), outputs);
        double[] without = Vectors.plus(evidence.gradient(), 1, Vectors.product(own, evidence.curvature()));
        hessian = design.curvature(evidence);
        gradient = hessian.centred(design.gather(without, outputs), Vectors.totals(without, outputs));
        support = design.support(study.variables().counts());
    }

    /** Nothing unless the block is a curve, or a smooth table of several steps, over one term that may be cut anywhere. */
    static Optional<KnotSearch> of(Block block, Fit fit, Study study) {
        Feature feature = block.proposal().feature();
        Term term = feature.members().get(0).axes().get(0);
        Curve curve = feature.curve();
        if (feature.members().size() > 1
                || feature.members().get(0).sign() < 0
                || block.proposal().arity() > 1
                || block.fixed()) {
            return Optional.empty();
        } else if (curve != null) {
            return Optional.of(new KnotSearch(block, fit, study, Vectors.of(curve.knots())));
        } else if (block.proposal().prior().independent()
                || term.depth() > 0
                || term instanceof Term.Rank
                || study.guidance().cuts(term) != null) {
            return Optional.empty();
        }
        double[] knots =
                Curves.knots(study.variables().numbers(term), feature.regions().size());
        return knots.length < FEWEST_STEPS ? Optional.empty() : Optional.of(new KnotSearch(block, fit, study, knots));
    }

    /**
     * A straight line, with each knot that gains more than it costs, and as many more as it takes to come within the slack
     * of the whole curve.
     */
    Block best(double knotCost, double slack) {
        Trial whole = trial(IntStream.range(0, knots.length).toArray());
        Trial best = trial(new int[] {0, knots.length - 1});
        while (best.kept.length < knots.length) {
            int[] kept = best.kept;
            Trial more = IntStream.range(0, knots.length)
                    .filter(knot -> Arrays.binarySearch(kept, knot) < 0)
                    .mapToObj(knot -> trial(IntStream.concat(Arrays.stream(kept), IntStream.of(knot))
                            .sorted()
                            .toArray()))
                    .max(Comparator.comparingDouble(Trial::gain))
                    .orElseThrow();
            if (more.gain < best.gain + knotCost && best.gain > whole.gain - slack) {
                break;
            }
            best = more;
        }
        return shaped(best);
    }

    private Trial trial(int[] kept) {
        int cells = unrelated + kept.length;
        int all = unrelated + knots.length;
        // Each of the whole curve's cells is a mix of one kept cell and the next.
        int[] first = new int[all];
        double[] next = new double[all];
        for (int cell = 0, line = 0; cell < all; cell++) {
            int knot = cell - unrelated;
            line += line < kept.length - 2 && knot >= kept[line + 1] ? 1 : 0;
            first[cell] = knot < 0 ? cell : unrelated + line;
            next[cell] = knot < 0 ? 0 : (knots[knot] - knots[kept[line]]) / (knots[kept[line + 1]] - knots[kept[line]]);
        }
        Hessian fewer = hessian.mixed(first, next, cells);
        double[] slope = new double[cells * outputs];
        for (int i = 0; i < gradient.length; i++) {
            slope[first[i / outputs] * outputs + i % outputs] += (1 - next[i / outputs]) * gradient[i];
            slope[(first[i / outputs] + 1) * outputs + i % outputs] += next[i / outputs] * gradient[i];
        }
        Posterior posterior = new Posterior(fewer, Curves.walk(unrelated, kept), block.spread());
        return new Trial(kept, posterior.gain(slope), posterior.step(slope), fewer);
    }

    private Block shaped(Trial trial) {
        Proposal old = block.proposal();
        Proposal through = Curves.through(term, study.variables(), knots, trial.kept, old.cost(), old.weak());
        List<Double> kept = Objects.requireNonNull(through.feature().curve()).knots();
        Feature feature = new Feature(
                through.feature().regions(),
                through.feature().members(),
                new Curve(kept, runsOn(trial, 0), runsOn(trial, kept.size() - 2)));
        return study.counted(new Proposal(feature, through.prior(), old.cost(), old.weak(), exact(trial, kept)))
                .succeeding(block, trial.utilities);
    }

    /** Whether the data bear out one of the end lines. A cycle has no beyond. */
    private boolean runsOn(Trial trial, int line) {
        double rows = Arrays.stream(support, unrelated + trial.kept[line], unrelated + trial.kept[line + 1] + 1)
                .sum();
        return outputs == 1
                && rows >= LEAST_SHARE * support[support.length - 1]
                && Math.abs(rise(trial, line)) > SURE * error(trial, line)
                && !(term instanceof Term.Apply
                        && study.isTime(term)
                        && term.columns().size() == 1);
    }

    private double rise(Trial trial, int line) {
        return trial.utilities[unrelated + line + 1] - trial.utilities[unrelated + line];
    }

    /** About the standard error of a line's rise. */
    private double error(Trial trial, int line) {
        BandMatrix matrix = trial.hessian.matrices()[0];
        return Math.sqrt(2 / matrix.diagonal(unrelated + line) + 2 / matrix.diagonal(unrelated + line + 1));
    }

    /** A straight line over a logarithm, under a log link, is a power. Its utilities are given if that power is round. */
    private double @Nullable [] exact(Trial trial, List<Double> kept) {
        if (kept.size() > 2
                || unrelated > 0
                || !(term instanceof Term.Apply apply && apply.op() == Op.LOG)
                || !(loss instanceof NumberLoss numbers && numbers.errors().power() > 0)) {
            return null;
        }
        double run = (kept.get(1) - kept.get(0)) / loss.unit();
        double power = Math.rint(2 * rise(trial, 0) / run) / 2;
        return power != 0
                        && Math.abs(rise(trial, 0) - power * run) < ROUND * error(trial, 0)
                        && error(trial, 0) < run / 10
                ? new double[] {power * kept.get(0), power * kept.get(1)}
                : null;
    }
}
