package lamina.fit.sums;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variable;
import lamina.fit.bins.Variables;
import lamina.model.AxisBins;
import lamina.model.Condition;
import lamina.model.Lookup;
import lamina.model.Member;
import lamina.model.Region;
import lamina.table.Bits;
import org.jspecify.annotations.Nullable;

/** Finds the region that a member falls in at each row: by codes where they decide, or else by the values. */
public final class RegionLocator {

    /** Where one member falls, for a run of rows at a time. */
    public interface Placement {
        /** Writes the regions of the rows from {@code first} on; the number of regions stands for none. */
        void regions(int first, int length, int[] into);
    }

    private final List<Region> regions;
    private final Variables variables;
    private final List<Condition> relations;
    private final Map<List<Scale>, Tests> known = new HashMap<>();

    /**
     * The regions as tests on axes of some scales.
     *
     * @param cuts for each tested axis, nothing if its codes decide; else the cuts among which its values are placed
     */
    private record Tests(Lookup lookup, int[] axes, List<Optional<double[]>> cuts, int[][] binOfCode) {}

    public RegionLocator(List<Region> regions, Variables variables) {
        this.regions = regions;
        this.variables = variables;
        this.relations = Lookup.relations(regions);
    }

    public Placement of(Member member) {
        List<Variable> axes = member.axes().stream().map(variables::of).toList();
        Tests tests = known.computeIfAbsent(axes.stream().map(Variable::scale).toList(), this::tests);
        short[][] codes = new short[tests.binOfCode.length][];
        for (int test = 0; test < codes.length; test++) {
            if (test >= tests.axes.length) {
                codes[test] = related(relations.get(test - tests.axes.length), axes);
            } else {
                Variable axis = axes.get(tests.axes[test]);
                codes[test] =
                        tests.cuts.get(test).map(cuts -> placed(axis, cuts)).orElseGet(axis::codes);
            }
        }
        return (first, length, into) -> tests.lookup.regions(tests.binOfCode, codes, first, length, into);
    }

    /** The rows where a member is in the only region, if that is a box that the codes decide; else null. */
    long @Nullable [] box(Member member) {
        long[] rows = null;
        for (Condition condition : regions.size() == 1 ? regions.get(0).conditions() : List.<Condition>of()) {
            Variable axis = variables.of(member.axes().get(condition.axes().get(0)));
            if (condition.axes().size() > 1 || !axis.scale().decides(condition)) {
                return null;
            }
            rows = rows == null ? axis.rows(condition) : Bits.and(rows, axis.rows(condition));
        }
        return rows;
    }

    private Tests tests(List<Scale> scales) {
        List<AxisBins> bins = IntStream.range(0, scales.size())
                .mapToObj(axis -> new AxisBins(regions, axis))
                .toList();
        int[] tested = IntStream.range(0, scales.size())
                .filter(axis -> bins.get(axis).tested())
                .toArray();
        List<Optional<double[]>> cuts = new ArrayList<>();
        List<int[]> binOfCode = new ArrayList<>();
        for (int axis : tested) {
            Scale scale = scales.get(axis);
            AxisBins own = bins.get(axis);
            boolean decided = scale.exact()
                    || regions.stream()
                            .flatMap(region -> region.conditions().stream())
                            .filter(condition -> condition.axes().equals(List.of(axis)))
                            .allMatch(scale::decides);
            cuts.add(decided ? Optional.empty() : Optional.of(own.cuts()));
            binOfCode.add(decided ? binsOfCodes(own, scale) : own.numberTable());
        }
        relations.forEach(relation -> binOfCode.add(new int[] {0, 1}));
        return new Tests(
                new Lookup(regions, bins, relations, variables.rows()), tested, cuts, binOfCode.toArray(int[][]::new));
    }

    private static int[] binsOfCodes(AxisBins bins, Scale scale) {
        int[] binOfCode = new int[scale.size() + 1];
        for (int code = 0; code < binOfCode.length; code++) {
            binOfCode[code] = bins.bin(scale.point(code));
        }
        return binOfCode;
    }

    /** Only the rows whose bin has a cut in it need their values. */
    private short[] placed(Variable axis, double[] cuts) {
        Scale scale = axis.scale();
        int[] placeOfCode = new int[scale.size() + 1];
        for (int code = 0; code < scale.size(); code++) {
            int lowest = AxisBins.place(cuts, Math.nextUp(scale.above(code)));
            placeOfCode[code] = scale.point(code) instanceof Double highest && AxisBins.place(cuts, highest) == lowest
                    ? lowest
                    : -1;
        }
        double[] numbers = variables.numbers(axis.term());
        short[] codes = axis.codes();
        short[] places = new short[codes.length];
        for (int row = 0; row < places.length; row++) {
            int known = placeOfCode[codes[row]];
            places[row] = (short) (known < 0 ? AxisBins.place(cuts, numbers[row]) : known);
        }
        return places;
    }

    /** 1 at the rows where a relation holds. */
    private short[] related(Condition relation, List<Variable> axes) {
        Variable left = axes.get(relation.axes().get(0));
        Variable right = axes.get(relation.axes().get(1));
        IntFunction<@Nullable Object> lefts = values(left);
        IntFunction<@Nullable Object> rights = values(right);
        int one = relation.axes().get(0);
        int other = relation.axes().get(1);
        @Nullable Object[] point = new Object[axes.size()];
        short[] holds = new short[variables.rows()];
        // Where codes stand for values, each pair of codes is tried once: 0 if it has not been, and else 1 more than
        // the answer.
        int width = right.scale().size() + 1;
        boolean coded = left.scale().exact()
                && right.scale().exact()
                && (long) width * left.scale().size() < holds.length;
        byte[] known = new byte[coded ? width * (left.scale().size() + 1) : 1];
        for (int row = 0; row < holds.length; row++) {
            int pair = coded ? left.codes()[row] * width + right.codes()[row] : 0;
            if (!coded || known[pair] == 0) {
                point[one] = lefts.apply(row);
                point[other] = rights.apply(row);
                known[pair] = (byte) (relation.holds(point) ? 2 : 1);
            }
            holds[row] = (short) (known[pair] - 1);
        }
        return holds;
    }

    private IntFunction<@Nullable Object> values(Variable axis) {
        return axis.scale().exact()
                ? row -> axis.scale().point(axis.codes()[row])
                : variables.column(axis.term())::value;
    }
}
