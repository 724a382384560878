package lamina.batch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.batch.rows.BatchLoss;
import lamina.batch.rows.PathSums;
import lamina.fit.Block;
import lamina.fit.SummedBlocks;
import lamina.fit.loss.Loss;
import lamina.fit.sums.Vectors;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.Utility;
import lamina.model.provenance.Origin;
import lamina.table.InputException;
import lamina.table.Names;
import org.jspecify.annotations.Nullable;

/** The sample's features, as far as they have been fitted to all rows. Each change makes a new one. */
public final class BatchFit {
    /** The most free numbers. Each pass sums half their square, and each step factors that matrix. */
    public static final int MOST_NUMBERS = 4000;

    /** Corrections are many and overlap, so they are fitted about so many numbers at a time. */
    private static final int CORRECTED_AT_ONCE = 500;

    /** A feature that moves a score by more than this has left the range in which the loss is like a parabola. */
    private static final double PARABOLA_REACH = 2;

    /** What took passes to find, by a feature's place among the coded designs. It is kept until features are added. */
    private static final class Measured {
        private final Map<Integer, Double> effects = new HashMap<>();
        private final Map<Integer, Double> gains = new HashMap<>();
    }

    private final JointFit fit;
    private final boolean fitted;
    private final boolean extended;
    private final List<BatchFeature> waiting;

    private final Measured known;
    private final Map<Integer, Double> credits;
    private @Nullable List<Weighing> guesses;

    private BatchFit(
            JointFit fit,
            boolean fitted,
            boolean extended,
            List<BatchFeature> waiting,
            Measured known,
            Map<Integer, Double> credits) {
        this.fit = fit;
        this.fitted = fitted;
        this.extended = extended;
        this.waiting = waiting;
        this.known = known;
        this.credits = credits;
    }

    /** The features at the sample's utilities. The corrections wait. */
    public static BatchFit start(BatchStudy study) {
        Model model = study.model();
        Loss units = study.units();
        IdentityHashMap<Feature, Block> blocks = new IdentityHashMap<>();
        study.evaluation()
                .fit()
                .blocks()
                .forEach(block -> blocks.put(block.proposal().feature(), block));
        List<BatchFeature> features = new ArrayList<>();
        List<BatchFeature> corrections = new ArrayList<>();
        for (Effect effect : model.effects()) {
            double[] utilities = Vectors.times(1 / units.unit(), Vectors.of(effect.utilities(), Utility::values));
            Block block = SummedBlocks.freed(
                    Objects.requireNonNull(blocks.get(effect.feature())),
                    utilities,
                    study.evaluation().study());
            BatchFeature feature = new BatchFeature(
                    block,
                    features.size() + corrections.size(),
                    null,
                    !effect.origin().method().equals(Origin.GIVEN),
                    null);
            (effect.correction() ? corrections : features).add(feature);
        }
        double[] base = model.withoutCorrections().base().values().stream()
                .mapToDouble(value -> (value - units.origin()) / units.unit())
                .toArray();
        checkSize(features, base.length, "features", "Lower max-features, or leave out columns of many values.");
        return new BatchFit(JointFit.of(study, base, features), false, false, corrections, new Measured(), Map.of());
    }

    private static int numbers(List<BatchFeature> features, int outputs) {
        return outputs
                + features.stream()
                        .filter(BatchFeature::free)
                        .mapToInt(feature -> feature.block().utilities().length)
                        .sum();
    }

    private static void checkSize(List<BatchFeature> features, int outputs, String kind, String remedy) {
        if (numbers(features, outputs) > MOST_NUMBERS) {
            throw new InputException("the sample's " + kind + " have "
                    + Names.count(numbers(features, outputs), "number") + ", past the limit of "
                    + Names.count(MOST_NUMBERS, "number") + " to fit to all rows. " + remedy);
        }
    }

    /** Whether the utilities are the best for the features that it has now. */
    public boolean fitted() {
        return fitted;
    }

    /** Whether the solver came to those within its steps. */
    public boolean converged() {
        return fit.converged();
    }

    /** Whether it has been given tables of texts. */
    public boolean extended() {
        return extended;
    }

    /** How many of the sample's corrections it does not have yet. */
    public int waiting() {
        return waiting.size();
    }

    public BatchFit refit() {
        return new BatchFit(fit.fitted(), true, extended, waiting, known, credits);
    }

    /** The texts at which the fit is off by more than it costs to name them. */
    public List<OutlyingText> outlying() {
        return OutlyingText.in(fit);
    }

    /** How many regions can still be added. */
    public int room() {
        int outputs = fit.base().length;
        return (MOST_NUMBERS - numbers(fit.features(), outputs)) / outputs;
    }

    /** With tables of texts, not yet fitted. */
    public BatchFit with(List<TextTable> tables) {
        Stream<BatchFeature> added = tables.stream()
                .sorted(Comparator.comparingInt(TextTable::coded))
                .map(table -> table.unfitted(fit.study()));
        List<BatchFeature> all = Stream.concat(fit.features().stream(), added).toList();
        checkSize(
                all,
                fit.base().length,
                "features and the texts that were singled out",
                "Set max-regions, or leave out columns of many values.");
        return new BatchFit(JointFit.of(fit.study(), fit.base(), all), false, true, waiting, new Measured(), credits);
    }

    /** With the next few corrections, not yet fitted, and all that it has now held as it is. */
    public BatchFit correcting() {
        double[] base = fit.base();
        int count = 1;
        while (count < waiting.size() && numbers(waiting.subList(0, count + 1), base.length) <= CORRECTED_AT_ONCE) {
            count++;
        }
        List<BatchFeature> next = waiting.subList(0, count);
        checkSize(next, base.length, "corrections", "Lower the setting \"correction-regions\".");
        for (BatchFeature correction : fit.study().baseRestriction() == null ? next : List.<BatchFeature>of()) {
            base = Vectors.plus(base, -1, mean(correction));
        }
        List<BatchFeature> all = Stream.concat(fit.features().stream().map(BatchFeature::held), next.stream())
                .toList();
        return new BatchFit(
                JointFit.of(fit.study(), base, all),
                false,
                true,
                waiting.subList(count, waiting.size()),
                new Measured(),
                outcome().credits());
    }

    private double[] mean(BatchFeature feature) {
        double[] counts = fit.study().totals().meanCounts(feature.summand());
        int outputs = fit.base().length;
        return IntStream.range(0, outputs)
                .mapToDouble(
                        k -> Vectors.dot(counts, Vectors.output(feature.block().utilities(), k, outputs)))
                .toArray();
    }

    /** Without a feature. The others are not yet fitted again. */
    public BatchFit without(Weighing dropped) {
        return new BatchFit(fit.without(dropped.of()), false, extended, waiting, known, credits);
    }

    /** The free feature that would be missed least; nothing if there is none. */
    public List<Weighing> weakest(double enough) {
        Weighing weakest = null;
        for (Weighing guess : guesses().stream()
                .sorted(Comparator.comparingDouble(Weighing::assurance))
                .toList()) {
            if (weakest == null || guess.assurance() < weakest.assurance()) {
                Weighing own = checked(guess, enough);
                weakest = weakest == null || own.assurance() < weakest.assurance() ? own : weakest;
            }
        }
        return weakest == null ? List.of() : List.of(weakest);
    }

    /** Each free feature's assurance. One with less than enough is measured with more care. */
    public List<Weighing> weighings(double enough) {
        return guesses().stream().map(guess -> checked(guess, enough)).toList();
    }

    /** By the parabola. */
    private List<Weighing> guesses() {
        if (guesses == null) {
            List<BatchFeature> free = fit.free();
            if (known.effects.isEmpty()) {
                double[] measured = fit.designEffects();
                IntStream.range(0, free.size())
                        .forEach(b -> known.effects.put(free.get(b).coded(), measured[b]));
            }
            double[] gains = fit.system().gains();
            guesses = IntStream.range(0, free.size())
                    .mapToObj(b -> weighing(free.get(b), gains[b]))
                    .toList();
        }
        return guesses;
    }

    /** The parabola is far too low for a feature that separates classes, so one with large utilities is measured by a fit without it. */
    private Weighing checked(Weighing guess, double enough) {
        BatchLoss loss = fit.study().loss();
        if (guess.assurance() >= enough
                || loss.quadratic()
                || Arrays.stream(guess.of().block().utilities())
                        .allMatch(utility -> Math.abs(utility) * loss.unit() <= PARABOLA_REACH)) {
            return guess;
        }
        Double proven = known.gains.get(guess.of().coded());
        double gain = proven == null ? fit.measuredGain(guess.of()) : proven;
        Weighing measured = weighing(guess.of(), gain);
        // The loss of another feature would only make this one more needed.
        if (measured.assurance() >= enough) {
            known.gains.put(guess.of().coded(), gain);
        }
        return measured;
    }

    private Weighing weighing(BatchFeature feature, double gain) {
        BatchStudy study = fit.study();
        double assurance = SummedBlocks.assurance(
                feature.block(), gain, known.effects.getOrDefault(feature.coded(), 1.0), study.units());
        boolean correction = feature.texts() == null
                && study.model().effects().get(feature.coded()).correction();
        return new Weighing(
                feature, correction, assurance, Math.round(study.census().total()));
    }

    /** Its numbers as a model holds them. It makes one pass. */
    public BatchOutcome outcome() {
        List<BatchFeature> free = fit.free();
        double[] sums = fit.study()
                .rows()
                .run(new PathSums(fit.scores(), free.stream().map(this::mean).toList()));
        Map<Integer, Double> all = new TreeMap<>(credits);
        IntStream.range(0, free.size()).forEach(b -> all.put(free.get(b).coded(), Math.max(0, sums[b])));
        return new BatchOutcome(
                fit.study(),
                fit.base(),
                fit.parabola().hessian(0, 0, fit.base().length, fit.scale()).totals(),
                fit.features(),
                all,
                sums[free.size()]);
    }
}
