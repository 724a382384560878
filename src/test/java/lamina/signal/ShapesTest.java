package lamina.signal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import lamina.model.PlainEvaluator;
import lamina.model.Term;
import lamina.model.window.Filter;
import lamina.model.window.Pool;
import lamina.model.window.Stretch;
import lamina.model.wording.Wording;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.QRDecomposition;
import org.hipparchus.linear.RealMatrix;
import org.junit.jupiter.api.Test;

/** Each fast path of the shapes, against a plain version. */
class ShapesTest {
    private static List<Term> places(int count) {
        return IntStream.range(0, count)
                .<Term>mapToObj(at -> new Term.Input("t" + at))
                .toList();
    }

    private static double[] tenths(int count, Random random) {
        return IntStream.range(0, count)
                .mapToDouble(at -> random.nextInt(60) == 0 ? Double.NaN : random.nextInt(-20, 20) / 10.0)
                .toArray();
    }

    private static Targets targets(int rows, int outputs, Random random) {
        double[][] values = new double[outputs][];
        Arrays.setAll(values, k -> random.doubles(rows).toArray());
        return Targets.centred(values, random.doubles(rows, 0.5, 2).toArray(), false);
    }

    private static double sum(int count, IntToDoubleFunction number) {
        return IntStream.range(0, count).mapToDouble(number).sum();
    }

    @Property(tries = 60, seed = "1")
    void aFilterWeighsTheMeansOfAdjacentBlocks(@ForAll long seed) {
        Random random = new Random(seed);
        int rows = random.nextBoolean() ? 1 : 12;
        int length = random.nextInt(19, 30);
        int stride = random.nextInt(1, 7);
        int high = rows == 1 ? 1 : stride;
        List<List<Double>> weights =
                List.of(List.of(1.0, -2.5, 0.0), List.of(-1.0, 0.0, 3.0)).subList(0, rows == 1 ? 1 : 2);
        double[] numbers = tenths(rows * length, random);
        List<Double> plain = new ArrayList<>();
        for (int y = 0; y + weights.size() * high <= rows; y++) {
            for (int x = 1; x + 3 * stride <= length; x++) {
                int corner = y * length + x;
                plain.add(sum(
                        weights.size() * high,
                        down -> sum(
                                3 * stride,
                                across -> weights.get(down / high).get(across / stride)
                                        * numbers[corner + down * length + across]
                                        / (stride * high))));
            }
        }
        assertThat(new Filter(places(rows * length), rows, stride, weights).scores(numbers, new Stretch(2, -1)))
                .containsExactly(plain.stream().mapToDouble(Double::doubleValue).toArray(), within(1e-9));
    }

    @Property(tries = 4, seed = "1")
    void everyMeasureIsTheValueOfItsTerm(@ForAll long seed) {
        Random random = new Random(seed);
        for (int rows : new int[] {1, 6}) {
            List<Term> places = places(rows == 1 ? 72 : 42);
            double[][] values = new double[6][];
            Arrays.setAll(values, row -> tenths(places.size(), random));
            Targets targets = targets(values.length, 2, random);
            Set<Shape.Family> seen = EnumSet.noneOf(Shape.Family.class);
            for (List<Filter> ofStride : Filters.of(new Signal(places, rows, true, 40, 0, 0, 0))) {
                for (Filter filter : List.of(
                        ofStride.get(0),
                        ofStride.get(random.nextInt(ofStride.size())),
                        ofStride.get(Math.min(1, ofStride.size() - 1)))) {
                    double[][] sums =
                            Arrays.stream(values).map(filter::blockSums).toArray(double[][]::new);
                    for (MeasuredShape measure :
                            new FilterMeasures(filter, sums, targets, 1, random.nextDouble()).measures()) {
                        int row = random.nextInt(values.length);
                        Object value = PlainEvaluator.value(measure.shape().term(), column -> {
                            double cell = values[row][Integer.parseInt(column.substring(1))];
                            return Double.isNaN(cell) ? null : cell;
                        });
                        assertThat((double) measure.values()[row])
                                .isCloseTo(
                                        value instanceof Double number
                                                ? (number - measure.mean()) / measure.spread()
                                                : 0,
                                        within(1e-5));
                        seen.add(measure.shape().family());
                    }
                }
            }
            assertThat(seen).hasSize(rows == 1 ? 5 : 4);
        }
    }

    private static List<MeasuredShape> measures(int count, int rows, Random random) {
        Shape shape = new Shape(
                Shape.Family.ANYWHERE, Filter.along(places(1), 1, 1.0), Shape.Places.at(0, 0), Pool.MEAN, null);
        return IntStream.range(0, count)
                .mapToObj(at -> MeasuredShape.of(shape, random.doubles(rows).toArray(), rows, 1)
                        .orElseThrow())
                .toList();
    }

    /** Weighted ridge regression with a free intercept, and its prediction at every row. */
    private static double[] ridge(List<MeasuredShape> measures, double[] target, double[] weights, double ridge) {
        RealMatrix design = MatrixUtils.createRealMatrix(target.length, measures.size() + 1);
        for (int row = 0; row < target.length; row++) {
            for (int at = 0; at <= measures.size(); at++) {
                design.setEntry(row, at, at == 0 ? 1 : measures.get(at - 1).values()[row]);
            }
        }
        RealMatrix weighted = design.transpose().multiply(MatrixUtils.createRealDiagonalMatrix(weights));
        RealMatrix normal = weighted.multiply(design);
        IntStream.rangeClosed(1, measures.size()).forEach(at -> normal.addToEntry(at, at, ridge));
        return design.operate(new QRDecomposition(normal)
                .getSolver()
                .solve(MatrixUtils.createRealVector(weighted.operate(target)))
                .toArray());
    }

    @Property(tries = 15, seed = "1")
    void heldOutErrorsAreThoseOfFitsWithoutEachGroup(@ForAll long seed) {
        Random random = new Random(seed);
        List<MeasuredShape> measures = measures(18, 9, random);
        Targets targets = targets(9, 2, random);
        List<int[]> groups =
                List.of(new int[] {0, 4, 7}, new int[] {1}, new int[] {2, 3}, new int[] {5}, new int[] {6, 8});
        KernelRidge fast = KernelRidge.of(KernelRidge.kernel(measures, 9), targets, groups, 0.3);
        for (int[] group : groups) {
            double[] weights = targets.weights().clone();
            Arrays.stream(group).forEach(row -> weights[row] = 0);
            double[] plain = ridge(measures, targets.values()[1], weights, 0.3 * measures.size());
            for (int row : group) {
                assertThat(fast.errors()[1][row]).isCloseTo(targets.values()[1][row] - plain[row], within(1e-3));
            }
        }
    }

    @Property(tries = 15, seed = "1")
    void eachStepTakesTheMeasureThatARefitWouldGainMostBy(@ForAll long seed) {
        Random random = new Random(seed);
        List<MeasuredShape> measures = measures(10, 15, random);
        Targets targets = targets(15, 2, random);
        ForwardSelection selection = new ForwardSelection(measures, targets, 0);
        for (int step = 0; step < 4; step++) {
            List<MeasuredShape> before = selection.chosen();
            double least = measures.stream()
                    .filter(measure -> !before.contains(measure))
                    .mapToDouble(measure -> {
                        List<MeasuredShape> tried = new ArrayList<>(before);
                        tried.add(measure);
                        return sum(2, k -> {
                            double[] fitted = ridge(tried, targets.values()[k], targets.weights(), 0);
                            return sum(
                                    15,
                                    row -> targets.weights()[row]
                                            * Math.pow(targets.values()[k][row] - fitted[row], 2));
                        });
                    })
                    .min()
                    .orElseThrow();
            selection.takeNext();
            assertThat(selection.left()).isCloseTo(least, within(1e-4));
        }
    }

    @Test
    void aShapeIsSaidByItsWeightsStrideAndPlaces() {
        Filter bend = Filter.along(places(40), 4, 1.0, -2.0, 1.0);
        Filter level = Filter.along(places(40), 4, 1.0);
        Filter down = new Filter(places(20), 4, 1, List.of(List.of(-1.0), List.of(1.0)));
        Shape.Family any = Shape.Family.ANYWHERE;
        assertThat(List.of(
                        new Shape(any, bend, new Shape.Places(2, 10, 0, 1), Pool.share(0.5), null),
                        new Shape(any, bend, Shape.Places.at(3, 0), Pool.MEAN, null),
                        new Shape(any, level, Shape.Places.at(20, 0), Pool.MEAN, Shape.Places.at(4, 0)),
                        new Shape(
                                any,
                                Filter.along(places(9), 1, 1.0, 0.0, -2.0, 1.0),
                                new Shape.Places(0, 6, 0, 1),
                                Pool.LEAST,
                                null),
                        new Shape(any, down, new Shape.Places(1, 4, 1, 3), Pool.BEST, null)))
                .map(shape -> Wording.of(shape.term()))
                .containsExactly(
                        "share of places in t2..t20 where the bend at stride 4 is above 0.5",
                        "bend at stride 4 over t3..t14",
                        "(mean of t20..t23) - (mean of t4..t7)",
                        "lowest shape (1 0 -2 1) in t0..t8",
                        "highest rise down in the block t6..t18");
    }
}
