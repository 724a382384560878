package lamina.regions;

import java.util.List;
import java.util.Locale;
import lamina.model.provenance.Level;
import lamina.model.provenance.Origin;
import lamina.select.Candidate;
import lamina.select.Described;
import lamina.select.Evaluation;
import org.jspecify.annotations.Nullable;

/** A series of corrections that held-out rows have judged, and the candidates that it consists of. */
public final class Series implements Described {
    private final BoostingValidation validation;
    private final Evaluation evaluation;
    private final @Nullable List<Candidate> candidates;

    /** Tries series of up to this length on what an evaluation function leaves unexplained. */
    public Series(Evaluation evaluation, double most) {
        this(evaluation, BoostingValidation.tried(evaluation.study(), evaluation.fit(), most), null);
    }

    private Series(Evaluation evaluation, BoostingValidation validation, @Nullable List<Candidate> candidates) {
        this.evaluation = evaluation;
        this.validation = validation;
        this.candidates = candidates;
    }

    /** What it corrects. */
    public Evaluation evaluation() {
        return evaluation;
    }

    /** The likelihood that it gained on held-out rows, scaled to all rows, in nats. */
    public double gain() {
        return validation.gain();
    }

    /** The standard error of the gain. */
    public double error() {
        return validation.error();
    }

    /** The likelihood that the features before it have gained. */
    public double explained() {
        return validation.explained();
    }

    /** The same, with its corrections grown on all rows. */
    public Series grow() {
        return new Series(
                evaluation,
                validation,
                validation.proposals().stream()
                        .map(proposal -> new Candidate(proposal, Level.PATTERN, Origin.BOOSTING, evaluation))
                        .distinct()
                        .toList());
    }

    public boolean grown() {
        return candidates != null;
    }

    /** Its corrections, in order; none until it is grown. */
    public List<Candidate> candidates() {
        return candidates == null ? List.of() : candidates;
    }

    /** The evaluation function with those of its corrections that are among these. */
    public Evaluation taking(List<Candidate> passed) {
        return evaluation.fittedAs(validation.adding(candidates().stream()
                .filter(passed::contains)
                .map(Candidate::block)
                .toList()));
    }

    @Override
    public String describe() {
        return String.format(
                Locale.ROOT,
                "series of %d corrections; it gains %.1f nats on held-out rows, give or take %.1f",
                validation.count(),
                gain(),
                error());
    }
}
