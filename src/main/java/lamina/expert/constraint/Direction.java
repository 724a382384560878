package lamina.expert.constraint;

import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variables;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.model.Term;

/**
 * One output never loses ground to any other as a column grows; or, with a sign of -1, never gains any.
 *
 * @param column a numeric input, the rank of an ordered text, or a derived column
 * @param held the terms that count among all else, which stays equal, though they read the same inputs
 */
public record Direction(Term column, Set<Term> held, int output, int sign) {
    /** Whether an order among the feature's utilities can hold it to this direction and leave it some use. */
    public boolean admits(Feature feature) {
        return !reaches(feature)
                || (Trend.steps(feature, this).isPresent()
                        && feature.regions().stream()
                                .flatMap(region -> region.conditions().stream())
                                .noneMatch(test ->
                                        test instanceof Condition.Exactly exactly && moves(feature, exactly.axis())));
    }

    /** The same rows in each region, with a test for the least or greatest value made a threshold, which has a direction. */
    public Feature withThresholds(Feature given, Variables variables) {
        if (!reaches(given)) {
            return given;
        }
        Feature feature = given.withMembers(given.members().stream()
                .map(member -> new Member(
                        member.axes().stream()
                                .map(axis -> withThresholds(axis, variables))
                                .toList(),
                        member.sign()))
                .toList());
        UnaryOperator<Condition> widened = test -> {
            if (test instanceof Condition.Exactly exactly && moves(feature, exactly.axis())) {
                Scale scale = variables
                        .of(feature.members().get(0).axes().get(exactly.axis()))
                        .scale();
                for (int end : new int[] {0, scale.size() - 1}) {
                    if (scale.exact() && scale.size() > 1 && Objects.equals(scale.point(end), exactly.value())) {
                        return scale.interval(exactly.axis(), end, end, false);
                    }
                }
            }
            return test;
        };
        return feature.withRegions(feature.regions().stream()
                .map(region ->
                        new Region(region.conditions().stream().map(widened).toList()))
                .toList());
    }

    private Term withThresholds(Term term, Variables variables) {
        return term instanceof Term.Count count
                ? new Term.Count(withThresholds(count.of(), variables), count.region())
                : Transformation.over(
                        term,
                        term.parts().stream()
                                .map(part -> withThresholds(part, variables))
                                .toList());
    }

    boolean reaches(Feature feature) {
        return feature.columns().containsAll(column.columns());
    }

    private boolean moves(Feature feature, int axis) {
        return feature.members().stream()
                .anyMatch(member -> Trend.of(member.axes().get(axis), this) != Trend.LEVEL);
    }
}
