package lamina;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.loss.Errors;
import lamina.model.Model;
import lamina.model.provenance.Estimate;
import lamina.model.provenance.HeldOut;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.Table;

/** Gathers what the searches behind the estimate show of a model, beside its score. */
final class Repetitions {
    private static final int FEWEST_ROWS = 200;
    private static final int COMPARED_ROWS = 4_000;
    private static final int CREDITED_ROWS = 20_000;

    /** The most parts of features that are compared or credited at once. */
    private static final int MOST_PARTS = 500_000;

    private final Model model;
    private final Validation folds;
    private final Model features;
    private final List<String> classes;
    private final Table compared;
    private final FeatureParts parts;
    private final double power;
    private final int[] found;

    /** For each feature, and last for the corrections and all that is like none of the features. */
    private final double[] credits;

    private final List<Validation.Scored> uncorrected = new ArrayList<>();
    private final ClassScores withCorrections;
    private final ClassScores withoutCorrections;
    private int searches;

    Repetitions(Model model, Examples examples, Validation folds) {
        this.model = model;
        this.folds = folds;
        features = model.withoutCorrections();
        classes = model.target().classes();
        compared = sample(examples, folds.count() == 0 ? 1 : COMPARED_ROWS).inputs();
        parts = new FeatureParts(features, compared, classes);
        power = examples.target() instanceof NumberColumn target
                ? Errors.named(
                                model.provenance().settings().getOrDefault("loss", "squared"),
                                target.numbers(),
                                target.numbers())
                        .power()
                : 0;
        found = new int[parts.size()];
        credits = new double[parts.size() + 1];
        withCorrections = new ClassScores(classes);
        withoutCorrections = new ClassScores(classes);
    }

    /** Rows at even steps. */
    private Examples sample(Examples all, int most) {
        int count = Math.min(
                Math.min(all.rows(), most),
                Math.max(FEWEST_ROWS, MOST_PARTS / (features.effects().size() + 1) / (classes.size() + 1)));
        return count == all.rows()
                ? all
                : all.select(IntStream.range(0, count)
                        .map(i -> (int) ((long) i * all.rows() / count))
                        .toArray());
    }

    private boolean corrected() {
        return features.effects().size() < model.effects().size();
    }

    /** Adds a model that was learned without these rows. */
    void add(Model other, Examples held) {
        searches++;
        Model plain = other.withoutCorrections();
        if (corrected()) {
            uncorrected.addAll(folds.score(held, plain));
            withoutCorrections.add(plain, held);
        }
        withCorrections.add(other, held);
        if (other.target().classes().size() == 1) {
            return;
        }
        FeatureParts theirs = new FeatureParts(plain, compared, classes);
        Arrays.setAll(found, feature -> found[feature] + (parts.foundIn(feature, theirs) ? 1 : 0));
        if (held.rows() == 0) {
            return;
        }
        double[] gained = HeldOutGain.credits(other, sample(held, CREDITED_ROWS), power);
        for (int feature = 0; feature < gained.length; feature++) {
            double[] portions = feature < theirs.size() ? parts.portions(theirs, feature) : new double[found.length];
            double credit = Double.isFinite(gained[feature]) ? gained[feature] : 0;
            for (int at = 0; at < portions.length; at++) {
                credits[at] += portions[at] * credit;
            }
            credits[found.length] += (1 - Arrays.stream(portions).sum()) * credit;
        }
    }

    HeldOut summary() {
        double total = Arrays.stream(credits).map(credit -> Math.max(0, credit)).sum() + Double.MIN_NORMAL;
        Estimate plain = corrected() ? folds.estimate(uncorrected) : null;
        return new HeldOut(
                searches,
                IntStream.range(0, found.length)
                        .mapToObj(at -> new HeldOut.Standing(
                                features.effects().get(at).name(), found[at], Math.max(0, credits[at]) / total))
                        .toList(),
                plain == null ? null : plain.score(),
                withCorrections.separation(withoutCorrections));
    }
}
