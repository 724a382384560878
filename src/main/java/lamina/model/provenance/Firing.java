package lamina.model.provenance;

import java.util.List;

/**
 * One firing of a rule, as the engine saw it.
 *
 * @param matched the facts that its condition matched, in words, with their evidence
 * @param made the facts that it inserted and that the lineage went on from, in words
 * @param parents the indexes, in the same lineage, of the firings that made the facts which it matched or rests on
 */
public record Firing(RulePlace rule, List<String> matched, List<String> made, List<Integer> parents) {}
