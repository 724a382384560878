package lamina.fit;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.bins.CoarseBinning;
import lamina.fit.bins.Grid;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variables;
import lamina.fit.sums.BandMatrix;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;

/** Makes whole tables: a region for every cell of a subspace, with neighbouring intervals expected to be alike. */
public final class WholeTables {
    /** A random walk of n steps, each of variance WALK / n, strays from its own mean with a variance of about 1. */
    static final double WALK = 6;

    private WholeTables() {}

    /**
     * A table over members whose axes are of the first one's kinds.
     *
     * @param levels the most levels on an axis
     */
    public static Proposal of(List<Member> members, Variables variables, int levels, double cost, boolean weak) {
        List<Scale> scales = members.get(0).axes().stream()
                .map(axis -> variables.of(axis).scale())
                .toList();
        return of(
                members,
                new Grid(scales.stream()
                        .map(scale -> CoarseBinning.of(scale, levels))
                        .toList()),
                cost,
                weak);
    }

    public static Proposal of(List<Member> members, Grid grid, double cost, boolean weak) {
        int arity = grid.grains().size();
        List<List<Condition>> conditions = IntStream.range(0, arity)
                .mapToObj(axis -> IntStream.range(0, grid.grains().get(axis).levels())
                        .mapToObj(level -> grid.grains().get(axis).condition(level, axis))
                        .toList())
                .toList();
        List<Region> regions = IntStream.range(0, grid.cells())
                .mapToObj(cell -> new Region(IntStream.range(0, arity)
                        .mapToObj(axis -> conditions.get(axis).get(grid.level(cell, axis)))
                        .toList()))
                .toList();
        return new Proposal(new Feature(regions, members), smooth(grid), cost, weak);
    }

    private static Prior smooth(Grid grid) {
        int regions = grid.cells();
        int[] ordered = IntStream.range(0, grid.grains().size())
                .filter(axis -> grid.grains().get(axis).scale().numeric()
                        && grid.grains().get(axis).scale().size() > 2)
                .toArray();
        BandMatrix precision = new BandMatrix(regions, ordered.length == 0 ? 0 : grid.stride(ordered[0]));
        int[] links = new int[regions];
        for (int axis : ordered) {
            CoarseBinning grain = grid.grains().get(axis);
            double tie = ordered.length == 1 ? (grain.levels() - 1) / WALK : 0.4;
            for (int region = 0; region < regions; region++) {
                if (grain.follows(grid.level(region, axis))) {
                    int before = region - grid.stride(axis);
                    precision.add(region, region, tie);
                    precision.add(before, before, tie);
                    precision.add(region, before, -tie);
                    links[region]++;
                    links[before]++;
                }
            }
        }
        double linked = Arrays.stream(ordered)
                .mapToDouble(axis -> grid.grains().get(axis).levels())
                .reduce(1, (a, b) -> a * b);
        for (int region = 0; region < regions; region++) {
            precision.add(region, region, links[region] == 0 ? 1 : 1 / linked);
        }
        return new Prior(precision);
    }
}
