package lamina.expert.constraint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.Restriction;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.PlainEvaluator;
import lamina.model.Region;
import lamina.model.Term;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The order among regions, against plain evaluation at every point of a grid. */
class IsotonicTest {
    private static final Term X = new Term.Input("x");
    private static final Term Y = new Term.Input("y");

    private static Condition condition(Random random) {
        int axis = random.nextInt(2);
        double at = random.nextInt(4);
        return switch (random.nextInt(6)) {
            case 0 -> new Condition.Less(axis, 1 - axis);
            case 1 -> new Condition.Exactly(axis, at);
            case 2 -> new Condition.Between(axis, at, at + 2, random.nextBoolean());
            case 3 -> new Condition.Between(axis, null, at, random.nextBoolean());
            default -> new Condition.Between(axis, at, null, false);
        };
    }

    private static double probability(Feature feature, double[] utilities, int outputs, int label, double x, Double y) {
        int[] counts = PlainEvaluator.counts(feature, column -> column.equals("x") ? (Object) x : y);
        double[] scores = new double[outputs];
        Arrays.setAll(scores, k -> IntStream.range(0, counts.length)
                .mapToDouble(region -> counts[region] * utilities[region * outputs + k])
                .sum());
        return outputs == 1
                ? scores[0]
                : Math.exp(scores[label]) / Arrays.stream(scores).map(Math::exp).sum();
    }

    @Property(tries = 300, seed = "1")
    void projectedUtilitiesNeverGoAgainstTheirDirections(@ForAll long seed) {
        Random random = new Random(seed);
        List<Region> regions = Stream.generate(() -> new Region(Stream.generate(() -> condition(random))
                        .limit(1 + random.nextInt(2))
                        .toList()))
                .limit(1 + random.nextInt(6))
                .toList();
        Term first = random.nextBoolean() ? X : Term.Apply.of(Op.SUBTRACT, Y, X);
        Feature feature = new Feature(regions, List.of(new Member(List.of(first, Y), random.nextBoolean() ? 1 : -1)));
        int outputs = List.of(1, 3, 4).get(random.nextInt(3));
        List<Direction> directions = outputs == 1 || random.nextBoolean()
                ? List.of(new Direction(X, Set.of(), outputs - 1, 1))
                : List.of(new Direction(X, Set.of(), 1, 1), new Direction(X, Set.of(), 0, -1));
        double[] free = random.doubles((long) regions.size() * outputs, -2, 2).toArray();
        Restriction restriction = Isotonic.of(feature, directions, outputs, null);
        double[] held = restriction == null
                ? free
                : restriction.project(free, random.doubles(free.length, 0.1, 9).toArray());
        for (Direction direction : directions) {
            for (Double y : Arrays.asList(null, -1.0, 0.0, 0.5, 1.0, 2.0, 3.0, 4.5, 9.0)) {
                for (double x = -7; x < 11; x += 0.5) {
                    double rise = probability(feature, held, outputs, direction.output(), x + 0.5, y)
                            - probability(feature, held, outputs, direction.output(), x, y);
                    assertThat(direction.sign() * rise).isGreaterThanOrEqualTo(outputs == 1 ? 0 : -1e-12);
                }
            }
        }
    }

    @Test
    void onlyTheRegionsOutOfOrderArePooledAndByTheirPrecisions() {
        Feature steps = new Feature(
                List.of(
                        Region.of(new Condition.Between(0, null, 1.0, false)),
                        Region.of(new Condition.Between(0, 1.0, 2.0, false)),
                        Region.of(new Condition.Between(0, 2.0, null, false))),
                List.of(Member.of(X)));
        assertThat(Isotonic.of(steps, List.of(new Direction(X, Set.of(), 0, 1)), 1, null)
                        .project(new double[] {-1, 4, 0}, new double[] {1, 1, 3}))
                .containsExactly(new double[] {-1, 1, 1}, within(1e-12));
    }

    @Test
    void withManyClassesTheUtilitiesStayCentredAndNearest() {
        Feature steps = new Feature(
                List.of(
                        Region.of(new Condition.Between(0, null, 1.0, false)),
                        Region.of(new Condition.Between(0, 1.0, null, false))),
                List.of(Member.of(X)));
        // The first class should rise, but falls against the second and rises against the third.
        assertThat(Isotonic.of(steps, List.of(new Direction(X, Set.of(), 0, 1)), 3, null)
                        .project(new double[] {0, -2, 2, 0, 2, -2}, new double[] {1, 1, 1, 1, 1, 1}))
                .containsExactly(new double[] {-1, -1, 2, 1, 1, -2}, within(1e-9));
        double[] held = Isotonic.of(steps, List.of(new Direction(X, Set.of(), 0, 1)), 3, null)
                .project(new double[] {2, -1, -1, -2, 1, 1}, new double[] {1, 5, 9, 9, 1, 3});
        assertThat(held[0] + held[1] + held[2]).isCloseTo(0, within(1e-9));
    }

    @Test
    void aQuotientOrProductOfColumnsHasNoTrend() {
        assertThat(Trend.of(Term.Apply.of(Op.DIVIDE, X, new Term.Constant(-2)), new Direction(X, Set.of(), 0, 1)))
                .isEqualTo(Trend.DOWN);
        assertThat(Stream.of(Op.DIVIDE, Op.MULTIPLY, Op.MODULO, Op.POWER, Op.EQUAL, Op.PARITY, Op.AND))
                .allMatch(op -> Trend.of(Term.Apply.of(op, X, Y), new Direction(X, Set.of(), 0, 1)) == Trend.UNKNOWN);
    }
}
