package lamina.simplify;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import lamina.fit.Block;
import lamina.fit.Fit;
import lamina.fit.Proposal;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;
import lamina.select.Accepted;
import lamina.select.Described;
import lamina.select.Evaluation;
import org.jspecify.annotations.Nullable;

/**
 * A simpler form of one feature, whose utilities stay as near as they can to the fitted ones.
 *
 * @param form nothing if no region is left
 * @param change what was done, in words
 * @param saved how many fewer numbers it is free to fit
 * @param loss how far it moves the predictions: the likelihood that it would lose on as many new rows, in nats
 */
public record Simpler(
        Accepted feature, Block before, @Nullable Block form, String change, double saved, double loss)
        implements Described {

    /** A feature's block, unless its utilities are given or a simpler form is already waiting to be adopted. */
    static Optional<Block> block(Accepted feature, Evaluation evaluation) {
        return evaluation.block(feature).filter(block -> !block.fixed());
    }

    /** The proposal with these utilities in a feature's place; nothing if the expert's knowledge refuses it. */
    static Optional<Simpler> of(
            Accepted feature, Evaluation evaluation, Proposal proposal, double[] utilities, String change) {
        if (!evaluation.study().guidance().admits(proposal.feature())) {
            return Optional.empty();
        }
        Block before = evaluation.block(feature).orElseThrow();
        Block form = evaluation
                .study()
                .counted(proposal)
                .standingFor(before, utilities, evaluation.fit().evidence());
        return Optional.of(measured(feature, evaluation, form, change));
    }

    /** No feature at all. */
    static Simpler none(Accepted feature, Evaluation evaluation) {
        return measured(feature, evaluation, null, "no region of it was left");
    }

    /** No feature in the place of one whose utilities are all 0; nothing for any other. */
    public static List<Simpler> idle(Accepted feature, Evaluation evaluation) {
        return block(feature, evaluation).stream()
                .filter(block -> Arrays.stream(block.utilities()).allMatch(utility -> utility == 0))
                .map(block -> measured(feature, evaluation, null, "it adds nothing to any row"))
                .toList();
    }

    private static Simpler measured(Accepted feature, Evaluation evaluation, @Nullable Block form, String change) {
        Fit fit = evaluation.fit();
        Block before = evaluation.block(feature).orElseThrow();
        int outputs = fit.loss().outputs();
        double[] moved = new double[fit.scores().length];
        before.design().addTo(moved, Vectors.times(-1, before.utilities()), outputs);
        if (form != null) {
            form.design().addTo(moved, form.utilities(), outputs);
        }
        int fewer = before.utilities().length - (form == null ? 0 : form.utilities().length);
        double loss = Vectors.dot(moved, moved) == 0 ? 0 : divergence(fit, centred(moved, fit.evidence()));
        return new Simpler(feature, before, form, change, fewer * Evidence.freeShare(outputs), loss);
    }

    /** A change of the scores, less the part that the base would take up. */
    static double[] centred(double[] change, Evidence evidence) {
        double[] mean = Vectors.totals(Vectors.product(change, evidence.curvature()), evidence.outputs());
        for (int k = 0; k < mean.length; k++) {
            mean[k] /= evidence.totalCurvature()[k];
        }
        return Vectors.plus(change, -1, Vectors.repeat(mean, evidence.rows()));
    }

    /** The Kullback-Leibler divergence from a fit's predictions to those after a change of the scores, over all rows. */
    static double divergence(Fit fit, double[] change) {
        Evidence now = fit.evidence();
        double after = fit.loss().at(Vectors.plus(fit.scores(), 1, change)).loss();
        return Math.max(0, after - now.loss() + Vectors.dot(now.gradient(), change));
    }

    /** How many regions and knots it has. */
    public int regions() {
        return form == null ? 0 : form.design().regions();
    }

    /** The feature in its new form, as an {@link Accepted}; or, if no region is left, as {@link Dropped}. */
    public Object successor(Evaluation evaluation) {
        return form == null
                ? new Dropped(List.of(feature.candidate().feature()), change)
                : new Accepted(
                        feature.candidate().as(form.proposal(), evaluation), feature.assurance(), feature.round());
    }

    /** The evaluation function with these forms in the place of the features that they simplify. */
    public static Evaluation adopted(List<Simpler> forms, Evaluation evaluation) {
        Fit fit = evaluation.fit();
        List<Block> blocks = fit.blocks().stream()
                .flatMap(block -> forms.stream()
                        .filter(simpler -> simpler.before.equals(block))
                        .findFirst()
                        .map(simpler -> Optional.ofNullable(simpler.form))
                        .orElse(Optional.of(block))
                        .stream())
                .toList();
        return evaluation.changedTo(fit.as(blocks));
    }

    @Override
    public String describe() {
        return String.format(Locale.ROOT, "simpler form: %s; it loses %.2f nats", change, loss);
    }
}
