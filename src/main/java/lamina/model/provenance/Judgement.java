package lamina.model.provenance;

import java.util.List;

/**
 * The data's verdict on one piece of soft knowledge.
 *
 * @param subject its name: that of a set, an operator, a group or a column
 * @param kind the type of its facts, such as Derived; Symmetry stands for Swap too
 * @param claim the knowledge in words
 * @param rule the first rule that inserted one of its facts
 * @param verdict adds, explained, none or contradicted; or untried
 * @param evidence in a sentence or two
 * @param features the names of those that are built as it says
 * @param worth the nats that the model would lose without it
 * @param alone the nats of evidence that it predicts at all
 * @param against the nats of evidence that what it calls alike differs
 */
public record Judgement(
        String subject,
        String kind,
        String claim,
        RulePlace rule,
        String verdict,
        String evidence,
        List<String> features,
        double worth,
        double alone,
        double against) {}
