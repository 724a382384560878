package lamina.update;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.Centring;
import lamina.fit.Guidance;
import lamina.fit.Restriction;
import lamina.fit.bins.QuantileCuts;
import lamina.fit.sums.Vectors;
import lamina.model.Condition;
import lamina.model.Curve;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.Utility;
import lamina.model.provenance.Coverage;
import lamina.model.provenance.Level;
import lamina.model.provenance.Origin;
import lamina.model.provenance.RulePlace;
import lamina.regions.Extent;
import lamina.table.Column;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/** A box that holds a batch of rows and leaves out earlier ones. It is open wherever neither lay, as towards the future. */
public record Scope(List<Side> sides) {
    public static final String LEVEL = "level";

    private static final int MOST_SIDES = 3;

    /** A side that leaves out this share of the earlier rows needs no other. */
    private static final double NEARLY_ALL = 0.9;

    /**
     * Where a batch lies along one column.
     *
     * @param leftOut the share of the earlier rows that lay elsewhere
     */
    public record Side(String column, Extent extent, double leftOut) {
        /** Nothing if the batch has no value there. */
        public static Optional<Side> of(Column column, Coverage earlier) {
            if (column instanceof TextColumn text) {
                double leftOut = earlier.shares().entrySet().stream()
                        .filter(share -> !text.values().contains(share.getKey()))
                        .mapToDouble(Map.Entry::getValue)
                        .sum();
                boolean blanks = Arrays.stream(text.codes()).anyMatch(code -> code == TextColumn.MISSING);
                return Optional.of(new Side(
                                column.name(),
                                new Extent(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, text.values(), blanks),
                                Math.min(1, leftOut)))
                        .filter(side -> !text.values().isEmpty());
            }
            double[] numbers = ((NumberColumn) column).numbers();
            DoubleSummaryStatistics batch = Arrays.stream(numbers)
                    .filter(number -> !Double.isNaN(number))
                    .map(NumberColumn::bounded)
                    .summaryStatistics();
            double below = earlier.below(batch.getMin());
            double above = earlier.above(batch.getMax());
            double margin = (earlier.greatest() - earlier.least()) / numbers.length;
            return batch.getCount() == 0
                    ? Optional.empty()
                    : Optional.of(new Side(
                            column.name(),
                            new Extent(
                                    below == 0
                                            ? Double.NEGATIVE_INFINITY
                                            : QuantileCuts.between(
                                                    Math.min(
                                                            earlier.greatest(), Math.nextDown(batch.getMin() - margin)),
                                                    batch.getMin()),
                                    above == 0
                                            ? Double.POSITIVE_INFINITY
                                            : QuantileCuts.between(
                                                    batch.getMax(),
                                                    Math.max(earlier.least(), Math.nextUp(batch.getMax() + margin))),
                                    null,
                                    batch.getCount() < numbers.length),
                            below + above));
        }
    }

    /** The first few of these sides, up to one that leaves out nearly all earlier rows. */
    public static Scope of(List<Side> sides) {
        int enough = IntStream.range(0, sides.size())
                .filter(side -> sides.get(side).leftOut >= NEARLY_ALL)
                .findFirst()
                .orElse(sides.size());
        return new Scope(sides.stream().limit(Math.min(MOST_SIDES, enough + 1)).toList());
    }

    /** The feature that holds in the whole of it. */
    public Feature indicator() {
        return confining(new Feature(List.of(Region.of()), List.of(Member.of())), true);
    }

    /** The same regions within it, and none outside. */
    private Feature confining(Feature feature, boolean free) {
        Curve curve = feature.curve();
        Feature confined = feature;
        for (Side side : sides) {
            Term column = new Term.Input(side.column);
            List<Member> members = confined.members();
            int known = members.size() == 1 ? members.get(0).axes().indexOf(column) : -1;
            Condition within =
                    side.extent.on(known >= 0 ? known : members.get(0).axes().size());
            confined = new Feature(
                    confined.regions().stream()
                            .map(region -> region.and(within))
                            .toList(),
                    known >= 0
                            ? members
                            : members.stream()
                                    .map(member -> new Member(
                                            Stream.concat(member.axes().stream(), Stream.of(column))
                                                    .toList(),
                                            member.sign()))
                                    .toList(),
                    // A line that ran on could cross the nothing that holds outside, against a direction.
                    curve == null
                            ? null
                            : new Curve(curve.knots(), curve.runsBelow() && free, curve.runsAbove() && free));
        }
        return confined;
    }

    /**
     * A model of the batch, made to add nothing elsewhere: its base becomes the effect {@link #LEVEL}, which has no lineage yet. An effect that
     * hard knowledge would refuse once it is confined is left out.
     */
    public Model confining(Model model, double levelAssurance, Guidance guidance) {
        List<Effect> effects = new ArrayList<>();
        Utility level = model.base();
        for (Effect effect : model.effects()) {
            Feature feature = confining(effect.feature(), true);
            feature = guidance.restriction(feature) == null ? feature : confining(effect.feature(), false);
            if (guidance.admits(feature)) {
                double[] lift = lift(effect, model.base().rows(), guidance.restriction(feature));
                level = level.plus(Vectors.times(-1, lift));
                effects.add(new Effect(
                        effect.name(),
                        feature,
                        effect.utilities().stream()
                                .map(utility -> utility.plus(lift))
                                .toList(),
                        effect.origin(),
                        effect.share(),
                        effect.tentative()));
            } else {
                level = level.plus(Vectors.of(effect.average()));
            }
        }
        if ((!effects.isEmpty() || levelAssurance > 0) && guidance.admits(indicator())) {
            effects.add(new Effect(
                    LEVEL,
                    indicator(),
                    List.of(level),
                    new Origin(
                            Level.PATTERN,
                            "pls0",
                            List.of(),
                            Math.max(0, levelAssurance),
                            new RulePlace("", "", 0),
                            List.of()),
                    0,
                    false));
        }
        return model.with(
                new Utility(Collections.nCopies(level.values().size(), 0.0), level.precisions(), level.rows()),
                effects);
    }

    /** A monotone table must stay monotone across the scope's edge, outside which it is zero. Adding this comes closest. */
    private static double[] lift(Effect effect, long rows, @Nullable Restriction restriction) {
        List<Utility> utilities = effect.utilities();
        double[] none = new double[utilities.get(0).values().size()];
        if (restriction == null || !Centring.covers(effect, rows)) {
            return none;
        }
        double[] values = Vectors.of(utilities, Utility::values);
        double[] even = Vectors.repeat(new double[] {1}, values.length);
        Stream<double[]> zeroing = utilities.stream().map(utility -> Vectors.times(-1, Vectors.of(utility.values())));
        return Stream.concat(Stream.of(none), zeroing)
                .min(Comparator.comparingDouble(lift -> {
                    double[] lifted = Vectors.plus(values, 1, Vectors.repeat(lift, utilities.size()));
                    double[] lost = Vectors.plus(lifted, -1, restriction.project(lifted, even));
                    return Vectors.dot(lost, lost);
                }))
                .orElse(none);
    }
}
