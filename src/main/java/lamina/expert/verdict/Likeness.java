package lamina.expert.verdict;

import java.util.List;
import java.util.Set;
import lamina.expert.apply.Hint;
import lamina.fit.Fit;
import lamina.fit.Proposal;
import lamina.fit.sums.Vectors;
import lamina.select.Candidate;

/**
 * A test of the claim that several things act alike. It starts from the model with nothing on their columns, adds what
 * the claim allows, and then lets them differ.
 *
 * @param rest the start
 * @param evidence for what the claim allows, over the start
 * @param against the evidence that they differ
 * @param departure the share of the whole effect that lies in the differences
 */
record Likeness(Fit rest, double evidence, double against, double departure) {
    /**
     * @param forms the ways in which the claim could hold, of which the best is taken
     * @param differences tables that let each go its own way
     */
    static Likeness of(
            Counterfactuals model, Set<String> columns, List<List<Proposal>> forms, List<Proposal> differences) {
        Fit rest = model.clearOf(columns);
        Fit claimed = Counterfactuals.best(
                forms.stream().map(form -> model.beside(rest, form)).toArray(Fit[]::new));
        Fit free = model.beside(claimed, differences);
        return new Likeness(
                rest,
                model.evidence(rest, claimed),
                model.study().assurance(claimed, free),
                Math.min(1, size(rest, claimed, free) / (size(rest, rest, free) + Double.MIN_NORMAL)));
    }

    /** The variance of a change of the scores, with each row counting by its curvature at the start. */
    private static double size(Fit start, Fit from, Fit to) {
        double[] change = Vectors.centred(
                Vectors.plus(to.scores(), -1, from.scores()), start.loss().outputs());
        return Vectors.dot(Vectors.product(change, change), start.evidence().curvature());
    }

    HintTrial trial(Hint hint, List<Candidate> features, double worth) {
        return new HintTrial(hint, features, worth, evidence, 0, against, departure, "");
    }
}
