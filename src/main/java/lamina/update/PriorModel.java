package lamina.update;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import lamina.fit.Centring;
import lamina.fit.Study;
import lamina.fit.loss.Loss;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.Utility;
import lamina.table.Folds;

/**
 * A model's features, by name, beside new rows. Of the earlier rows it has only each utility's precision, and it takes
 * the features to have been as correlated there as they are here. It never changes: each operation gives a new one.
 */
public final class PriorModel {
    private static final String BASE = "";

    /** Correlations are trusted by half when there are this many new rows for each region. */
    private static final double ROWS_A_REGION = 0.2;

    private static final double LEAST_DOUBT = 0.005;
    private static final int CORRECTION_STEPS = 25;

    private final Study study;
    private final Map<String, PriorFeature> parts;
    private final double[] bias;
    private final double earlierVariance;
    private final long earlierRows;
    private final double[] scores;
    private final double variance;
    private final Function<double[], Evidence> loss;
    private final NewtonSolver revision;

    private PriorModel(
            Study study, Map<String, PriorFeature> parts, double[] bias, double earlierVariance, long earlierRows) {
        this.study = study;
        this.parts = parts;
        this.bias = bias;
        this.earlierVariance = earlierVariance;
        this.earlierRows = earlierRows;
        scores = bias.clone();
        parts.values().forEach(part -> part.design().addTo(scores, part.values(), outputs()));
        variance = study.loss() instanceof NumberLoss numbers ? pooledVariance(numbers) : earlierVariance;
        loss = study.loss() instanceof NumberLoss numbers ? sums -> numbers.atSums(sums, variance) : study.loss()::at;
        revision = new NewtonSolver(
                parts.values().stream().map(PriorFeature::design).toList(), loss, rows(), outputs());
    }

    /** The study's classes must be the model's, in its order. */
    public static PriorModel of(Model model, Study study) {
        Map<String, PriorFeature> parts = new LinkedHashMap<>();
        parts.put(BASE, PriorFeature.of(new Feature(List.of(), List.of()), List.of(model.base()), study.variables()));
        model.effects()
                .forEach(effect -> parts.put(
                        effect.name(), PriorFeature.of(effect.feature(), effect.utilities(), study.variables())));
        return new PriorModel(
                study,
                parts,
                new double[study.variables().rows() * study.loss().outputs()],
                model.base().rows()
                        / model.base().precisions().get(0)
                        * (study.loss() instanceof NumberLoss numbers
                                        && numbers.errors().power() > 0
                                ? Math.pow(
                                        model.target().baseline().get(0),
                                        2 - numbers.errors().power())
                                : 1),
                model.base().rows());
    }

    /** The size of a numeric target's errors. All rows decide it, since a few new ones alone could be fitted exactly. */
    private double pooledVariance(NumberLoss numbers) {
        return (earlierRows * earlierVariance + 2 * numbers.atSums(scores, 1).loss())
                / (earlierRows + Arrays.stream(numbers.weights()).sum());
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
        double[] centred = centred(scores);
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
        double[] centred = centred(Vectors.plus(scores, -1, bias));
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

    /** The loss, but for a constant, on some of the new rows after a revision by the others. */
    double heldOutLoss(Folds.Fold fold) {
        Function<double[], Evidence> others = only(marks(fold.training()));
        return only(marks(fold.held()))
                .apply(moved(move(others, doubt())).scores)
                .loss();
    }

    private double[] marks(int[] rows) {
        double[] marks = new double[scores.length];
        Arrays.stream(rows).forEach(row -> Arrays.fill(marks, row * outputs(), (row + 1) * outputs(), 1));
        return marks;
    }

    /** The loss when only the scores that are marked 1 may move. */
    private Function<double[], Evidence> only(double[] marks) {
        return at -> {
            Evidence all = loss.apply(Vectors.plus(scores, 1, Vectors.product(marks, Vectors.plus(at, -1, scores))));
            return new Evidence(
                    outputs(),
                    all.loss(),
                    Vectors.product(marks, all.gradient()),
                    Vectors.product(marks, all.curvature()));
        };
    }

    private double[] centred(double[] perRow) {
        return Vectors.plus(perRow, -1.0 / rows(), Vectors.repeat(Vectors.totals(perRow, outputs()), rows()));
    }

    /** With every utility where the earlier rows and the new ones together put it, and with their joint precision. */
    public PriorModel revised() {
        return revised(doubt(), parts.size());
    }

    /** The same after rows that are unlike the earlier ones, and so say nothing of how features went together there. */
    public PriorModel revisedWarily() {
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
    private PriorModel revised(double doubt, int uncounted) {
        PriorModel moved = moved(move(loss, doubt));
        double[] added = revision.diagonal(loss.apply(moved.scores));
        return moved.changed((part, index) -> index < uncounted
                ? part.having(
                        trust(), revision.of(index, added), study.variables().counts())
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

    /** Earlier rows and new ones count alike, so the earlier ones' errors are taken to be of the same size. */
    private double trust() {
        return earlierVariance / variance;
    }

    private double[] move(Function<double[], Evidence> onRows, double doubt) {
        Evidence evidence = loss.apply(scores);
        double[] curvature = revision.diagonal(evidence);
        double[] precisions = Vectors.times(trust(), each(PriorFeature::precisions));
        double[] scale = experience(precisions, curvature, doubt);
        double[] alone = alone(precisions, Vectors.product(scale, curvature));
        Arrays.setAll(scale, i -> Math.sqrt(scale[i]));
        return revision.against(onRows)
                .move(
                        scores,
                        new double[scale.length],
                        move -> Vectors.plus(
                                Vectors.product(alone, move),
                                1,
                                Vectors.product(
                                        scale, revision.curvatureTimes(evidence, Vectors.product(scale, move)))),
                        Vectors.plus(precisions, 1, curvature));
    }

    /** For each utility, how many times the new rows' curvature stands for the earlier rows'. */
    private double[] experience(double[] precisions, double[] curvature, double doubt) {
        double[] times = each(part ->
                Vectors.repeat(new double[] {part.experience(study.variables().counts())}, part.values().length));
        Arrays.setAll(times, i -> (1 - doubt) * Math.min(times[i], precisions[i] / (curvature[i] + Double.MIN_NORMAL)));
        return times;
    }

    private double doubt() {
        double regions =
                parts.values().stream().mapToInt(part -> part.rows().length).sum();
        return LEAST_DOUBT + (1 - LEAST_DOUBT) / (1 + Math.pow(rows() / regions / ROWS_A_REGION, 2));
    }

    private static double[] alone(double[] precisions, double[] shared) {
        return Vectors.plus(precisions, -1, shared);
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
        return rest.settled(rest.revision.gather(loss.apply(scores).gradient()));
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
        double[] tilt = joined.revision.gather(loss.apply(joined.scores).gradient());
        double[] before = revision.gather(loss.apply(scores).gradient());
        for (int d = 0, at = 0; d < parts.size(); at += revision.of(d, before).length, d++) {
            String name = List.copyOf(parts.keySet()).get(d);
            if (name.equals(BASE)
                    || Arrays.equals(part(name).values(), joined.part(name).values())) {
                System.arraycopy(before, at, tilt, at, part(name).values().length);
            }
        }
        return joined.settled(tilt);
    }

    /** Without features, a further base only says that the new rows differ by chance, which the revision weighs. */
    private PriorFeature raised(Model further) {
        return further.effects().isEmpty()
                ? part(BASE)
                : part(BASE)
                        .moved(
                                further.base().values().stream()
                                        .mapToDouble(x -> x)
                                        .toArray(),
                                study.guidance());
    }

    /** Moves until the new rows pull on each utility as hard as this, which is what the earlier rows had balanced. */
    private PriorModel settled(double[] tilt) {
        double[] curvature = revision.diagonal(loss.apply(scores));
        double[] precisions = each(PriorFeature::precisions);
        double[] alone = alone(precisions, Vectors.product(experience(precisions, curvature, doubt()), curvature));
        return moved(
                revision.move(scores, tilt, move -> Vectors.product(alone, move), Vectors.plus(alone, 1, curvature)));
    }

    private PriorModel moved(double[] move) {
        return changed((part, index) -> part.moved(revision.of(index, move), study.guidance()));
    }

    private PriorModel changed(BiFunction<PriorFeature, Integer, PriorFeature> change) {
        Map<String, PriorFeature> changed = new LinkedHashMap<>();
        parts.forEach((name, part) -> changed.put(name, change.apply(part, changed.size())));
        return with(changed);
    }
}
