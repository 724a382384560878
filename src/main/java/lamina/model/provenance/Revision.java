package lamina.model.provenance;

import java.util.List;

/**
 * What one update did to a feature.
 *
 * @param rows those of the update
 * @param added whether these rows formed the feature
 * @param rules those that weighed it and then revised or added it
 * @param support the assurance that the new rows gave it or took from it, before it was fitted to them
 * @param cellsBefore its regions and knots before the update; {@code cells} are those after
 * @param moved the greatest change of a utility; 0 if its regions changed
 */
public record Revision(
        long rows, boolean added, List<RulePlace> rules, double support, int cellsBefore, int cells, double moved) {}
