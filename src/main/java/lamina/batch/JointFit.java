package lamina.batch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import lamina.batch.rows.BatchScores;
import lamina.batch.rows.NewtonSums;
import lamina.batch.rows.Parabola;
import lamina.batch.rows.SlopeSquares;
import lamina.fit.Block;
import lamina.fit.Restriction;
import lamina.fit.Solver;
import lamina.fit.SummedBlocks;
import lamina.fit.sums.DesignMatrix;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Hessian;
import lamina.fit.sums.Vectors;
import lamina.table.Examples;

/**
 * Features at some utilities, with the loss of all rows around them. Each step of the {@link Solver} is one pass.
 *
 * @param parabola in the base and the free features
 * @param measured whether the parabola was summed at these very utilities
 * @param scale the nats in one unit of the parabola
 */
record JointFit(BatchStudy study, List<BatchFeature> features, Parabola parabola, boolean measured, double scale) {
    /** In nats. The first run only has to come near enough for the spreads to be chosen. */
    private static final double ROUGH = 1;

    /** One more Newton step follows, which needs no pass and leaves far less. */
    private static final double FINE = 1e-7;

    /** A share of the loss that rounding may hide. */
    private static final double ROUNDING = 1e-12;

    private static final int MOST_STEPS = 60;

    /** The most that one choice multiplies or divides a weak effect's spread by. */
    private static final double FACTOR = 3;

    static JointFit of(BatchStudy study, double[] base, List<BatchFeature> features) {
        Parabola parabola = new NewtonSums(scores(study, base, features)).on(study.rows());
        return new JointFit(study, features, parabola, true, study.scale(parabola.loss(), 0));
    }

    double[] base() {
        return Arrays.copyOf(parabola.at(), study.loss().outputs());
    }

    List<BatchFeature> free() {
        return features.stream().filter(BatchFeature::free).toList();
    }

    private List<Block> blocks() {
        return free().stream().map(BatchFeature::block).toList();
    }

    BatchScores scores() {
        return scores(study, base(), features);
    }

    private static BatchScores scores(BatchStudy study, double[] base, List<BatchFeature> features) {
        return new BatchScores(
                study.loss(), base, features.stream().map(BatchFeature::summand).toList());
    }

    NewtonSystem system() {
        return new NewtonSystem(parabola, scale, blocks(), study.loss().outputs());
    }

    /** With each free feature changed, given its place among those. */
    private List<BatchFeature> changed(BiFunction<Integer, BatchFeature, BatchFeature> change) {
        List<BatchFeature> changed = new ArrayList<>();
        int b = 0;
        for (BatchFeature feature : features) {
            changed.add(feature.free() ? change.apply(b++, feature) : feature);
        }
        return changed;
    }

    private JointFit at(Parabola there, boolean summed) {
        NewtonSystem system = system();
        return new JointFit(
                study,
                changed((b, feature) -> feature.with(
                        feature.block()
                                .settled(
                                        system.part(b, there.at()),
                                        feature.block().precisions()),
                        feature.curvature())),
                there,
                summed || study.loss().quadratic(),
                scale);
    }

    private JointFit near(double[] utilities) {
        return at(parabola.around(utilities), false);
    }

    private JointFit remeasured() {
        return measured ? this : at(new NewtonSums(scores()).on(study.rows()), true);
    }

    /** With the spreads chosen by at most this factor, and the prices and precisions that follow. */
    private JointFit tuned(double factor) {
        List<Hessian> curvatures = system().hessians();
        List<Block> tuned =
                SummedBlocks.tuned(blocks(), curvatures, study.evaluation().fit(), factor);
        return new JointFit(
                study,
                changed((b, feature) -> feature.with(tuned.get(b), curvatures.get(b))),
                parabola,
                measured,
                scale);
    }

    /** With the spreads that suit the parabola's optimum, and still at the same utilities. */
    private JointFit retuned() {
        JointFit best = this;
        for (int turn = 0; turn < 2; turn++) {
            best = best.near(best.system().optimum(i -> false)).tuned(FACTOR);
        }
        return best.at(parabola, measured);
    }

    /** With the variance of a number's errors as it is here. */
    private JointFit rescaled() {
        double freedom =
                SummedBlocks.freedom(features.stream().map(BatchFeature::block).toList());
        return new JointFit(study, features, parabola, measured, study.scale(Math.max(0, parabola.loss()), freedom));
    }

    /** With the spreads chosen, and the utilities at the best values that their restrictions allow. */
    JointFit fitted() {
        JointFit rough = remeasured().retuned().solved(i -> false, ROUGH);
        JointFit fine = rough.rescaled().retuned().polished(i -> false);
        JointFit free =
                study.loss().classes() > 0 ? fine : fine.tuned(1).rescaled().stepped(i -> false);
        NewtonSystem system = free.system();
        Restriction onBase = study.baseRestriction();
        return (system.allows(free.parabola.at(), onBase)
                        ? free.near(system.projected(free.parabola.at(), onBase))
                        : free.near(system.constrained(onBase)).polished(system.restricted(onBase)))
                .tuned(1);
    }

    private JointFit polished(IntPredicate held) {
        return solved(held, FINE + ROUNDING * Math.abs(scale * parabola.loss())).stepped(held);
    }

    /** Whether the solver came to the optimum within its steps. */
    boolean converged() {
        NewtonSystem system = system();
        return system.objective()
                        - near(system.optimum(system.restricted(study.baseRestriction())))
                                .system()
                                .objective()
                < ROUGH;
    }

    /** After a last Newton step, with no pass. If the solver ran out of steps, the parabola is not to be trusted that far. */
    private JointFit stepped(IntPredicate held) {
        JointFit next = near(system().optimum(held));
        return system().objective() - next.system().objective() < ROUGH ? next : this;
    }

    /** The solver sees the utilities as the scores of a single row, whose evidence is that of all rows. */
    private JointFit solved(IntPredicate held, double tolerance) {
        JointFit fit = remeasured();
        DesignMatrix identity = new DesignMatrix(List.of(), 1, parabola.at().length);
        for (int step = 0; step < MOST_STEPS; step++) {
            JointFit from = fit;
            NewtonSystem system = from.system();
            JointFit[] tried = {from};
            Solver solver = new Solver(
                    identity,
                    utilities -> {
                        tried[0] = from.near(utilities).remeasured();
                        return tried[0].evidence();
                    },
                    (evidence, change) -> scale * Vectors.dot(change, from.parabola.times(change)),
                    system::pull,
                    system.newton(held),
                    Solver.LONGEST_MOVE);
            double[] utilities = from.parabola.at();
            if (solver.minimise(utilities, from.evidence(), system.pull(utilities), 1, evidence -> tolerance)
                            .gain()
                    <= 0) {
                break;
            }
            fit = tried[0];
        }
        return fit;
    }

    private Evidence evidence() {
        int size = parabola.at().length;
        return new Evidence(
                size,
                scale * parabola.loss(),
                Vectors.times(scale, parabola.gradient()),
                IntStream.range(0, size)
                        .mapToDouble(i -> scale * parabola.curvature(i, i))
                        .toArray());
    }

    /** Without a free feature, and the others where they are. */
    private JointFit lacking(BatchFeature gone) {
        int b = free().indexOf(gone);
        NewtonSystem system = system();
        return new JointFit(
                study,
                features.stream().filter(feature -> !feature.equals(gone)).toList(),
                parabola.without(system.start(b), system.start(b + 1)),
                study.loss().quadratic(),
                scale);
    }

    /** Without a free feature, with the others where the parabola puts them. It makes no pass. */
    JointFit without(BatchFeature gone) {
        JointFit rest = lacking(gone);
        return rest.near(rest.system().optimum(i -> false));
    }

    /** What {@link NewtonSystem#gains} estimates of a free feature, found by fitting the others to all rows without it. */
    double measuredGain(BatchFeature feature) {
        return lacking(feature).solved(i -> false, ROUGH).system().objective()
                - remeasured().system().objective();
    }

    /** For each free feature, how many rows it takes to give one row's evidence for it. */
    double[] designEffects() {
        List<BatchFeature> free = free();
        if (!study.uneven() || free.isEmpty()) {
            return Examples.ones(free.size());
        }
        int outputs = study.loss().outputs();
        List<Hessian> curvatures = system().hessians();
        List<double[]> means = IntStream.range(0, free.size())
                .mapToObj(b -> IntStream.range(0, outputs)
                        .mapToDouble(k -> curvatures
                                .get(b)
                                .mean(Vectors.output(free.get(b).block().utilities(), k, outputs), k))
                        .toArray())
                .toList();
        double[] squares = study.rows().run(new SlopeSquares(scores(), means));
        return IntStream.range(0, free.size())
                .mapToDouble(b -> {
                    double[] utilities = free.get(b).block().utilities();
                    return Math.max(
                            1,
                            scale
                                    * scale
                                    * squares[b]
                                    / (Vectors.dot(utilities, curvatures.get(b).times(utilities)) + Double.MIN_NORMAL));
                })
                .toArray();
    }
}
