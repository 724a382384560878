package lamina.explain.diff;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.AxisBand;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.PlainEvaluator;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.provenance.Coverage;
import lamina.model.wording.Wording;
import org.jspecify.annotations.Nullable;

/**
 * A kind of row at which two versions of a feature are compared.
 *
 * @param before the share that it takes of each cell of the earlier one; {@code after} is the same for the later
 * @param prior how common it is taken to be, before the features' counts of rows are heeded
 * @param words where it lies, or nothing if that cannot be said briefly
 */
record Probe(double[] before, double[] after, double prior, Supplier<String> words) {
    private static final int MOST_PROBES = 20_000;
    private static final int MADE_ROWS = 500;

    /** A knot may lie far out, where few rows are. */
    private static final double AT_KNOT = 0.1;

    /** Any value that no region names. */
    private static final AxisBand OTHER = new AxisBand(new Condition.Among(0, List.of(), false), "\0other");

    /** The probes for two features; none if they cannot be compared. */
    static List<Probe> of(Feature was, Feature is, Model later, Wording wording) {
        if (!Difference.sameMembers(was, is)) {
            return was.members().size() == 1 && is.members().size() == 1 ? madeRows(was, is, later) : List.of();
        } else if (was.curve() != null || is.curve() != null) {
            return is.members().get(0).axes().size() == 1
                    ? alongCurve(was, is, later, wording)
                    : sameCells(was, is, wording);
        }
        return was.regions().equals(is.regions()) ? sameCells(was, is, wording) : bands(was, is, wording);
    }

    private static Probe at(Feature was, Feature is, @Nullable Object[] point, double prior, Supplier<String> words) {
        return new Probe(was.shares(point), is.shares(point), prior, words);
    }

    private static List<Probe> sameCells(Feature was, Feature is, Wording wording) {
        if (!was.regions().equals(is.regions()) || !Objects.equals(was.curve(), is.curve())) {
            return List.of();
        }
        return IntStream.rangeClosed(0, is.cells())
                .mapToObj(cell -> {
                    double[] shares = IntStream.range(0, is.cells())
                            .mapToDouble(at -> at == cell ? 1 : 0)
                            .toArray();
                    return new Probe(
                            shares, shares, 1, () -> cell < is.cells() && is.cells() > 1 ? wording.cell(is, cell) : "");
                })
                .toList();
    }

    private static Feature both(Feature was, Feature is) {
        return new Feature(
                Stream.concat(was.regions().stream(), is.regions().stream()).toList(), is.members());
    }

    /** Every cell of the grid that both features' thresholds and values make, and one outside it. */
    private static List<Probe> bands(Feature was, Feature is, Wording wording) {
        Feature both = both(was, is);
        if (!AxisBand.divide(both)) {
            return List.of();
        }
        List<List<AxisBand>> cells = List.of(List.of());
        for (int axis = 0; axis < is.members().get(0).axes().size(); axis++) {
            List<AxisBand> bands = new ArrayList<>(AxisBand.of(both, axis));
            if (bands.stream().noneMatch(band -> band.test() instanceof Condition.Between)) {
                bands.add(OTHER);
            }
            if ((long) cells.size() * bands.size() > MOST_PROBES) {
                return List.of();
            }
            cells = cells.stream()
                    .flatMap(cell -> bands.stream().map(band -> Stream.concat(cell.stream(), Stream.of(band))
                            .toList()))
                    .toList();
        }
        return cells.stream()
                .map(cell -> at(
                        was,
                        is,
                        cell.stream().map(AxisBand::sample).toArray(),
                        1,
                        () -> cell.contains(OTHER)
                                ? ""
                                : wording.region(
                                        is.withRegions(List.of(new Region(IntStream.range(0, cell.size())
                                                .mapToObj(axis ->
                                                        cell.get(axis).test().on(unused -> axis))
                                                .toList()))),
                                        0)))
                .toList();
    }

    /** The deciles of an input, or else even steps between the knots and thresholds; and those themselves. */
    private static List<Probe> alongCurve(Feature was, Feature is, Model later, Wording wording) {
        Feature both = both(was, is);
        Feature curved = is.curve() == null ? was : is;
        List<AxisBand> bands = AxisBand.of(both, 0);
        double[] edges = Stream.concat(
                        Stream.of(was, is)
                                .map(Feature::curve)
                                .filter(Objects::nonNull)
                                .flatMap(curve -> curve.knots().stream()),
                        bands.stream()
                                .filter(band ->
                                        !(band.test() instanceof Condition.Between open && open.atMost() == null))
                                .map(AxisBand::sample)
                                .filter(Double.class::isInstance)
                                .map(Double.class::cast))
                .mapToDouble(edge -> edge)
                .sorted()
                .distinct()
                .toArray();
        Coverage rows = is.members().get(0).axes().get(0) instanceof Term.Input input
                ? later.provenance().coverage().get(input.column())
                : null;
        DoubleStream usual = rows != null && rows.numeric()
                ? rows.deciles().subList(1, 10).stream().mapToDouble(decile -> decile)
                : IntStream.range(1, edges.length).mapToDouble(at -> edges[at - 1] / 2 + edges[at] / 2);
        BiFunction<Double, Double, Probe> probe = (place, prior) -> at(
                was,
                is,
                new Object[] {place},
                prior,
                () -> (is.members().size() == 1 ? wording.term(Wording.over(curved)) : "a member") + " is "
                        + wording.place(curved, place));
        return Stream.of(
                        usual.mapToObj(place -> probe.apply(place, 1.0)),
                        Arrays.stream(edges).mapToObj(place -> probe.apply(place, AT_KNOT)),
                        Stream.of(at(was, is, new Object[1], AT_KNOT, () -> "it is missing"))
                                .filter(missing -> bands.contains(AxisBand.MISSING)))
                .flatMap(probes -> probes)
                .toList();
    }

    /** Features on different axes are compared at rows that are drawn from each column's coverage, a column at a time. */
    private static List<Probe> madeRows(Feature was, Feature is, Model later) {
        Map<String, Coverage> coverage = later.provenance().coverage();
        List<String> columns = Stream.concat(was.columns().stream(), is.columns().stream())
                .distinct()
                .toList();
        if (!columns.stream()
                .allMatch(column -> coverage.containsKey(column)
                        && (coverage.get(column).numeric()
                                || !coverage.get(column).shares().isEmpty()))) {
            return List.of();
        }
        Random random = new Random(0);
        List<Probe> probes = new ArrayList<>();
        while (probes.size() < MADE_ROWS) {
            Map<String, Object> cells = new HashMap<>();
            columns.forEach(column -> cells.put(column, drawn(Objects.requireNonNull(coverage.get(column)), random)));
            probes.add(new Probe(
                    was.shares(PlainEvaluator.point(was.members().get(0), cells::get)),
                    is.shares(PlainEvaluator.point(is.members().get(0), cells::get)),
                    1,
                    () -> ""));
        }
        return probes;
    }

    private static Object drawn(Coverage column, Random random) {
        if (column.numeric()) {
            return column.deciles().get(1 + random.nextInt(9));
        }
        List<String> texts = column.shares().keySet().stream().sorted().toList();
        return texts.get(random.nextInt(texts.size()));
    }
}
