package lamina.expert.verdict;

import java.util.List;
import lamina.expert.apply.ExpertKnowledge;
import lamina.expert.apply.Hint;
import lamina.select.Accepted;
import lamina.select.Candidate;
import lamina.select.Evaluation;
import lamina.select.Transient;

/**
 * What the data say of one piece of soft knowledge. Evidence is in nats: the logarithm of the odds that the rows give.
 *
 * @param features those of the model that are built as it says
 * @param worth the evidence for the model over the best that could be made of it without the knowledge
 * @param alone the evidence that the claim predicts at all
 * @param unused the evidence that it would add to the model, if no feature uses it
 * @param against the evidence that the things which it calls alike differ
 * @param departure the share of their whole effect that lies in those differences, from 0 to 1
 * @param effect what a column does by itself, in words, or nothing
 */
public record HintTrial(
        Hint hint,
        List<Candidate> features,
        double worth,
        double alone,
        double unused,
        double against,
        double departure,
        String effect)
        implements Transient {
    /** A trial for each hint that could be tried, withdrawn or not. */
    public static List<HintTrial> of(ExpertKnowledge knowledge, Evaluation evaluation, List<Accepted> accepted) {
        List<Hint> hints = knowledge.allHints();
        if (hints.isEmpty()) {
            return List.of();
        }
        Counterfactuals model = new Counterfactuals(evaluation, accepted, hints.size());
        ColumnTrials columns = new ColumnTrials(model, hints);
        SetTrials sets = new SetTrials(model);
        OperatorTrials operators = new OperatorTrials(model, knowledge);
        return hints.stream()
                .filter(hint -> hint.triable(evaluation.study()))
                .map(hint -> switch (hint.kind()) {
                    case "Alike" -> sets.alike(hint);
                    case "Together" -> sets.together(hint);
                    case "Symmetry" -> operators.symmetry(hint);
                    case "Position" -> operators.layout(hint);
                    case "ValueGroup" -> sets.group(hint, columns.worth(hint));
                    default -> columns.of(hint);
                })
                .toList();
    }

    /** Of a claim that has no opposite. */
    static HintTrial of(Hint hint, List<Candidate> features, double worth, double alone) {
        return new HintTrial(hint, features, worth, alone, 0, 0, 0, "");
    }
}
