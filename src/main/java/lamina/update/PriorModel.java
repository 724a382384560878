package lamina.update;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import lamina.fit.Centring;
import lamina.fit.Solver;
import lamina.fit.Study;
import lamina.fit.loss.Loss;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.DesignMatrix;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.Utility;
import lamina.table.prepare.Folds;

/**
 * A model's features, by name, beside new rows. Of the earlier rows it has only each utility's precision, and it takes
 * the features to have been as correlated there as they are here. It never changes: each operation gives a new one.
 */
public final class PriorModel {
    private static final String BASE = "";

    /** Correlations are trusted by half when there are this many new rows for each region. */
    private static final double ROWS_A_REGION = 0.2;

    private static final double LEAST_INDEPENDENCE = 0.005;
    private static final int CORRECTION_STEPS = 25;

    private final Study study;
    private final Map<String, PriorFeature> parts;
    private final double[] bias;
    private final double earlierVariance;
    private final long earlierRows;
    private final double[] scores;
    private final double variance;
    private final Function<double[], Evidence> loss;
    private final DesignMatrix designs;

    private PriorModel(
            Study study, Map<String, PriorFeature> parts, double[] bias, double earlierVariance, long earlierRows) {
        this.study = study;
        this.parts = parts;
        this.bias = bias;
        this.earlierVariance = earlierVariance;
        this.earlierRows = earlierRows;
        designs = new DesignMatrix(
                parts.values().stream().skip(1).map(PriorFeature::design).toList(), rows(), outputs());
        scores = Vectors.plus(bias, 1, designs.times(each(PriorFeature::values)));
        variance = study.loss() instanceof NumberLoss numbers ? pooledVariance(numbers) : earlierVariance;
        loss = lossUnder(study.loss());
    }

    /** The study's classes must be the model's, in its order. */
    public static PriorModel of(Model model, Study study) {
        Map<String, PriorFeature> parts = new LinkedHashMap<>();
        parts.put(BASE, PriorFeature.of(new Feature(List.of(), List.of()), List.of(model.base()), study.variables()));
        model.effects()
                .forEach(effect -> parts.put(
                        effect.name(), PriorFeature.of(effect.feature(), effect.utilities(), study.variables())));
        double power =
                study.loss() instanceof NumberLoss numbers ? numbers.errors().power() : 0;
        double size = power > 0 ? Math.pow(model.target().baseline().get(0), 2 - power) : 1;
        long rows = model.base().rows();
        double[] bias = new double[study.variables().rows() * study.loss().outputs()];
        return new PriorModel(
                study, parts, bias, rows / model.base().precisions().get(0) * size, rows);
    }

    /** The size of a numeric target's errors. All rows decide it, since a few new ones alone could be fitted exactly. */
    private double pooledVariance(NumberLoss numbers) {
        return (earlierRows * earlierVariance + 2 * numbers.atSums(scores, 1).loss())
                / (earlierRows + Arrays.stream(numbers.weights()).sum());
    }

    /** A numeric target's loss is taken at the model's own sums, and at the pooled variance. */
    private Function<double[], Evidence> lossUnder(Loss plain) {
        return plain instanceof NumberLoss numbers ? sums -> numbers.atSums(sums, variance) : plain::at;
    }

    private int rows() {
        return study.variables().rows();
    }

    private int outputs() {
        return study.loss().outputs();
    }

    private PriorFeature part(String name) {
        return Objects.requireNonNull(parts.get(name));
    }

    private PriorModel with(Map<String, PriorFeature> changed) {
        return new PriorModel(study, changed, bias, earlierVariance, earlierRows);
    }

    private double[] each(Function<PriorFeature, double[]> numbers) {
        return parts.values().stream()
                .flatMapToDouble(part -> Arrays.stream(numbers.apply(part)))
                .toArray();
    }

    public Study study() {
        return study;
    }

    /** The model's outputs at each new row. */
    public double[] scores() {
        return scores;
    }

    /** The same model beside the same rows, under another loss. */
    public PriorModel under(Loss other) {
        return new PriorModel(study.under(other), parts, bias, earlierVariance, earlierRows);
    }

    /** The names of its features. */
    public List<String> names() {
        return parts.keySet().stream().skip(1).toList();
    }

    public Feature feature(String name) {
        return part(name).feature();
    }

    public List<Utility> utilities(String name) {
        return part(name).utilities();
    }

    public Utility base() {
        return utilities(BASE).get(0);
    }

    /** A study of what it leaves unexplained in the new rows. */
    public Study unexplained() {
        return study.beyond(scores);
    }

    /** The likelihood, in nats, that a feature gains on the new rows with its utilities as they are. */
    public double support(String name) {
        return loss.apply(Vectors.plus(scores, -1, part(name).variation(rows())))
                        .loss()
                - loss.apply(scores).loss();
    }

    /** How much of the variation in the new rows' scores is this feature's. */
    public double credit(String name) {
        return Math.max(0, Vectors.dot(part(name).variation(rows()), Vectors.plus(scores, -1, bias)));
    }

    /**
     * A search that the model guided saw only states that the model liked, so its utilities are shifted and flattened.
     * This fits them as a straight line in the model's own, and leaves only departures from that line to be learned.
     */
    public PriorModel corrected() {
        double[] centred = Vectors.centred(scores, outputs());
        double[] at = scores;
        for (int step = 0; step < CORRECTION_STEPS; step++) {
            Evidence evidence = loss.apply(at);
            double slope = Vectors.dot(evidence.gradient(), centred)
                    / (1 + Vectors.dot(centred, Vectors.product(centred, evidence.curvature())));
            at = Vectors.plus(at, Math.max(-0.25, Math.min(0.25, slope)), centred);
            evidence = loss.apply(at);
            double[] shift = new double[outputs()];
            double most = study.loss().unit();
            for (int k = 0; k < shift.length; k++) {
                shift[k] = Math.max(-most, Math.min(most, evidence.totalGradient()[k] / evidence.totalCurvature()[k]));
            }
            at = Vectors.plus(at, 1, Vectors.repeat(shift, rows()));
        }
        return new PriorModel(study, parts, Vectors.plus(at, -1, scores), earlierVariance, earlierRows);
    }

    /**
     * With more features, at zero and with no rows. Together they are expected to vary this many times as much as the
     * present scores do.
     */
    PriorModel expecting(Map<String, Feature> features, double times) {
        int members = features.values().stream()
                .mapToInt(feature -> feature.members().size())
                .sum();
        double[] centred = Vectors.centred(Vectors.plus(scores, -1, bias), outputs());
        List<Double> precisions = Arrays.stream(Vectors.totals(Vectors.product(centred, centred), outputs()))
                .mapToObj(squares -> members / (times * times * squares / rows() + 1e-100))
                .toList();
        Utility zero = new Utility(Collections.nCopies(outputs(), 0.0), precisions, 0);
        Map<String, PriorFeature> all = new LinkedHashMap<>(parts);
        features.forEach((name, feature) -> all.put(
                name,
                PriorFeature.of(feature, Collections.nCopies(feature.regions().size(), zero), study.variables())));
        return with(all);
    }

    /** The loss on some of the new rows after a revision by the others. */
    double heldOutLoss(Folds.Fold fold) {
        return lossOn(fold.held())
                .apply(moved(move(lossOn(fold.training()), independence())).scores)
                .loss();
    }

    private Function<double[], Evidence> lossOn(int[] rows) {
        double[] all = study.loss().weights();
        double[] weights = Vectors.times(Loss.NO_WEIGHT, all);
        Arrays.stream(rows).forEach(row -> weights[row] = all[row]);
        return lossUnder(study.loss().weighted(weights));
    }

    /** With every utility where the earlier rows and the new ones together put it, and with their joint precision. */
    public PriorModel revised() {
        return revised(independence(), parts.size());
    }

    /** The same after rows that are unlike the earlier ones, and so say nothing of how features went together there. */
    public PriorModel revisedIndependently() {
        return revised(1, parts.size());
    }

    /** The same, but the features that these rows formed come in first, under their names with a prefix, so that the others need move little. */
    public PriorModel revisedBeside(Model further, String prefix) {
        Map<String, PriorFeature> all = new LinkedHashMap<>(parts);
        all.put(BASE, raised(further));
        further.effects()
                .forEach(effect -> all.put(
                        prefix + effect.name(),
                        PriorFeature.of(effect.feature(), effect.utilities(), study.variables())));
        return with(all).revised(1, parts.size());
    }

    /** The first so many parts have not counted the new rows yet. */
    private PriorModel revised(double independence, int uncounted) {
        PriorModel moved = moved(move(loss, independence));
        double[] added = loss.apply(moved.scores).diagonalIn(designs);
        return moved.changed((part, index) -> index < uncounted
                ? part.counting(
                        varianceRatio(), slice(index, added), study.variables().counts())
                : part);
    }

    /** How many standard errors its predictions of the new rows are off on the whole. */
    public double bias() {
        Evidence evidence = loss.apply(scores);
        double earlier = 1 + rows() / (double) earlierRows;
        return IntStream.range(0, outputs())
                .mapToDouble(
                        k -> Math.abs(evidence.totalGradient()[k]) / Math.sqrt(evidence.totalCurvature()[k] * earlier))
                .max()
                .orElse(0);
    }

    /** The mean number of a feature's members in each region, over the new rows. */
    public double[] meanCounts(String name) {
        return Centring.meanCounts(part(name).design(), study.loss().weights());
    }

    /** Rescales the saved precisions to the pooled error variance, so that an earlier row counts as much as a new one. */
    private double varianceRatio() {
        return earlierVariance / variance;
    }

    /** The move to the posterior mode. The prior has the saved precisions, and in part the new rows' correlations. */
    private double[] move(Function<double[], Evidence> onRows, double independence) {
        Evidence evidence = loss.apply(scores);
        double[] curvature = evidence.diagonalIn(designs);
        double[] precisions = Vectors.times(varianceRatio(), each(PriorFeature::precisions));
        double[] scale = rowRatio(precisions, curvature, independence);
        double[] alone = Vectors.plus(precisions, -1, Vectors.product(scale, curvature));
        Arrays.setAll(scale, i -> Math.sqrt(scale[i]));
        UnaryOperator<double[]> prior = move -> {
            double[] perRow = Vectors.product(designs.times(Vectors.product(scale, move)), evidence.curvature());
            double[] shared = designs.gather(perRow, Vectors.totals(perRow, outputs()));
            return Vectors.plus(Vectors.product(alone, move), 1, Vectors.product(scale, shared));
        };
        return solve(onRows, new double[scale.length], prior, new Preconditioner(designs, evidence, scale, alone));
    }

    private double[] solve(
            Function<double[], Evidence> onRows,
            double[] tilt,
            UnaryOperator<double[]> penalty,
            Preconditioner preconditioner) {
        boolean parabola =
                study.loss() instanceof NumberLoss numbers && numbers.errors().power() == 0;
        double longest = parabola ? Double.POSITIVE_INFINITY : Solver.LONGEST_MOVE;
        Solver solver = new Solver(designs, onRows, study.loss()::curvatureAlong, penalty, preconditioner, longest);
        return StoppingRule.solve(solver, scores, tilt);
    }

    /** One part's stretch of a vector. The base is part 0. */
    private double[] slice(int part, double[] vector) {
        return part == 0 ? designs.base(vector) : designs.part(part - 1, vector);
    }

    /** For each utility, how many times the new rows' curvature stands for the earlier rows'. */
    private double[] rowRatio(double[] precisions, double[] curvature, double independence) {
        double[] times = each(part ->
                Vectors.repeat(new double[] {part.rowRatio(study.variables().counts())}, part.values().length));
        Arrays.setAll(
                times,
                i -> (1 - independence) * Math.min(times[i], precisions[i] / (curvature[i] + Double.MIN_NORMAL)));
        return times;
    }

    /** The share of each saved precision that is taken to be uncorrelated with the others. It is high if new rows are few. */
    private double independence() {
        double regions =
                parts.values().stream().mapToInt(part -> part.rows().length).sum();
        return LEAST_INDEPENDENCE + (1 - LEAST_INDEPENDENCE) / (1 + Math.pow(rows() / regions / ROWS_A_REGION, 2));
    }

    /** With one feature's regions changed. */
    public PriorModel replacing(String name, Feature feature, List<Utility> utilities) {
        Map<String, PriorFeature> changed = new LinkedHashMap<>(parts);
        changed.computeIfPresent(name, (same, old) -> PriorFeature.of(feature, utilities, study.variables()));
        return with(changed);
    }

    /** Without a feature. The others take over the part of it that they can imitate. */
    public PriorModel without(String name) {
        Map<String, PriorFeature> kept = new LinkedHashMap<>(parts);
        kept.remove(name);
        PriorModel rest = with(kept);
        return rest.settled(loss.apply(scores).gradientIn(rest.designs));
    }

    /**
     * With the features of a model of what it left unexplained, under their names with a prefix. One that it has already
     * is added to, and the others make room.
     */
    public PriorModel joining(Model further, String prefix) {
        Map<String, PriorFeature> all = new LinkedHashMap<>(parts);
        for (Effect effect : further.effects()) {
            PriorFeature part = PriorFeature.of(effect.feature(), effect.utilities(), study.variables());
            String name = names().stream()
                    .filter(known -> feature(known).equals(effect.feature()))
                    .findFirst()
                    .orElse(prefix + effect.name());
            all.merge(name, part, (known, again) -> known.moved(again.values(), study.guidance()));
        }
        all.put(BASE, raised(further));
        PriorModel joined = with(all);
        double[] tilt = loss.apply(joined.scores).gradientIn(joined.designs);
        double[] before = loss.apply(scores).gradientIn(designs);
        for (int d = 0, at = 0; d < parts.size(); at += slice(d, before).length, d++) {
            String name = List.copyOf(parts.keySet()).get(d);
            if (name.equals(BASE)
                    || Arrays.equals(part(name).values(), joined.part(name).values())) {
                System.arraycopy(before, at, tilt, at, part(name).values().length);
            }
        }
        return joined.settled(tilt);
    }

    /** The base plus a further model's. If that has no features its base is left out, since the revision covers it. */
    private PriorFeature raised(Model further) {
        return further.effects().isEmpty()
                ? part(BASE)
                : part(BASE).moved(Vectors.of(further.base().values()), study.guidance());
    }

    /** Moves until the new rows' gradient is this again. It is what balanced the prior before features came or went. */
    private PriorModel settled(double[] tilt) {
        Evidence evidence = loss.apply(scores);
        double[] curvature = evidence.diagonalIn(designs);
        double[] precisions = each(PriorFeature::precisions);
        double[] alone = Vectors.plus(
                precisions, -1, Vectors.product(rowRatio(precisions, curvature, independence()), curvature));
        return moved(solve(
                loss,
                tilt,
                move -> Vectors.product(alone, move),
                new Preconditioner(designs, evidence, new double[alone.length], alone)));
    }

    private PriorModel moved(double[] move) {
        return changed((part, index) -> part.moved(slice(index, move), study.guidance()));
    }

    private PriorModel changed(BiFunction<PriorFeature, Integer, PriorFeature> change) {
        Map<String, PriorFeature> changed = new LinkedHashMap<>();
        parts.forEach((name, part) -> changed.put(name, change.apply(part, changed.size())));
        return with(changed);
    }
}
