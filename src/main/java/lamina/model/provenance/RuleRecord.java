package lamina.model.provenance;

import java.util.List;

/**
 * The rules that a model was learned with, and what the expert's rules did. Rule text is for display only.
 *
 * @param texts the text of each rule
 * @param complete false if the texts lack the built-in rules that appear in no lineage, as those of format 1 do
 * @param hardKnowledge each hard fact in words
 * @param refusals the best of the candidates that a rule refused
 * @param knowledge the verdict on each piece of soft knowledge
 * @param groups the expert's names for sets of columns and of values
 */
public record RuleRecord(
        List<File> files,
        List<Text> texts,
        boolean complete,
        List<Outcome> outcomes,
        List<String> hardKnowledge,
        List<Refusal> refusals,
        List<Judgement> knowledge,
        List<Group> groups) {
    public static final RuleRecord EMPTY = new RuleRecord(List.of(), List.of(), false, List.of(), List.of(), List.of());

    /** Of a search without soft knowledge. */
    public RuleRecord(
            List<File> files,
            List<Text> texts,
            boolean complete,
            List<Outcome> outcomes,
            List<String> hardKnowledge,
            List<Refusal> refusals) {
        this(files, texts, complete, outcomes, hardKnowledge, refusals, List.of(), List.of());
    }

    /** An Alike set's columns, or a value group's values, under the expert's name. The other list is empty. */
    public record Group(String name, List<String> columns, List<String> values) {}

    /** A rule file and the SHA-256 of its text. */
    public record File(String path, String hash, boolean expert) {}

    /** A rule as it stands in its file. */
    public record Text(RulePlace rule, String text) {}

    /** What became of one of the expert's rules: how often it fired, and what it blocked or led to, in words. */
    public record Outcome(RulePlace rule, long firings, List<String> findings) {}

    /**
     * A candidate, in words, and the rule that refused it.
     *
     * @param dropped whether it had been accepted, and was simplified away; its assurance is then not kept
     */
    public record Refusal(
            String candidate, List<String> columns, double assurance, RulePlace rule, String reason, boolean dropped) {}
}
