package lamina.simplify;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.fit.Block;
import lamina.fit.Fit;
import lamina.fit.Proposal;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Hessian;
import lamina.fit.sums.Vectors;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Region;

/**
 * One table while its regions are being joined, by Ward's method: a joined region gets the mean of its parts' utilities,
 * weighted by curvature, and a move's cost is how far that shifts the predictions.
 */
final class RegionPool {
    /** Among more texts than this, only those that are next to each other in utility are tried together. */
    private static final int FEW_TEXTS = 24;

    /** A pass takes the cheapest moves, up to one for so many regions. */
    private static final int REGIONS_A_MOVE = 16;

    /** A region counts for this share of an average row more than it has, so that an empty one joins its likest neighbour. */
    private static final double UNSEEN_ROWS = 0.25;

    /** Some of the first regions, as one. */
    record Part(Region region, List<Integer> sources, double[] utilities, double[] weights, long rows) {}

    /** Two parts and their union on the one axis where they differ. */
    record Join(Part one, Part other, Condition union, double cost) {}

    /** Joins that are made together, or the dropping of a part. */
    record Move(List<Join> joins, List<Part> parts, double costEach) {}

    private final Block block;
    private final Conjunctions space;
    private final boolean ordered;
    private final Fit fit;
    private final int outputs;
    private final List<Part> parts = new ArrayList<>();

    RegionPool(Block block, Fit fit) {
        Feature feature = block.proposal().feature();
        Evidence evidence = fit.evidence();
        this.block = block;
        space = new Conjunctions(feature, fit.variables());
        ordered = Conjunctions.overlap(feature.regions());
        this.fit = fit;
        outputs = evidence.outputs();
        Hessian hessian = evidence.hessian(block.design());
        long[] rows = block.design().support(fit.variables().counts());
        for (int region = 0; region < feature.regions().size(); region++) {
            double[] weights = new double[outputs];
            for (int k = 0; k < outputs; k++) {
                weights[k] = hessian.matrices()[k].diagonal(region)
                        + UNSEEN_ROWS * hessian.totals()[k] / evidence.rows()
                        + Double.MIN_NORMAL;
            }
            double[] own = Arrays.copyOfRange(block.utilities(), region * outputs, (region + 1) * outputs);
            parts.add(new Part(feature.regions().get(region), List.of(region), own, weights, rows[region]));
        }
    }

    List<Part> parts() {
        return parts;
    }

    boolean changed() {
        return parts.size() < block.design().regions();
    }

    /** Every join of two parts whose union is a conjunction. In a list that overlaps, they must follow each other. */
    List<Move> pairs() {
        return IntStream.range(0, space.axes())
                .mapToObj(this::joins)
                .flatMap(List::stream)
                .map(join -> move(List.of(join)))
                .toList();
    }

    /** Every join of two levels of an axis throughout the table, which leaves a grid a grid. */
    List<Move> levels() {
        List<Move> moves = new ArrayList<>();
        for (int axis = 0; axis < space.axes() && !ordered; axis++) {
            int at = axis;
            Map<Optional<Condition>, Long> cells = parts.stream()
                    .collect(Collectors.groupingBy(part -> space.on(part.region, at), Collectors.counting()));
            joins(axis).stream()
                    .collect(Collectors.groupingBy(
                            join -> List.of(space.on(join.one.region, at), space.on(join.other.region, at)),
                            LinkedHashMap::new,
                            Collectors.toList()))
                    .forEach((both, joins) -> {
                        if (both.stream().allMatch(level -> cells.getOrDefault(level, 0L) == joins.size())) {
                            moves.add(move(joins));
                        }
                    });
        }
        return moves;
    }

    /** The dropping of each part, whose members then add nothing. */
    List<Move> drops() {
        return parts.stream()
                .map(part -> new Move(List.of(), List.of(part), cost(part.utilities, part.weights, fit)))
                .toList();
    }

    private static Move move(List<Join> joins) {
        return new Move(
                joins,
                joins.stream()
                        .flatMap(join -> List.of(join.one, join.other).stream())
                        .toList(),
                joins.stream().mapToDouble(Join::cost).sum() / joins.size());
    }

    private List<Join> joins(int axis) {
        Map<List<Condition>, List<Part>> lines = new LinkedHashMap<>();
        parts.stream().filter(part -> space.on(part.region, axis).isPresent()).forEach(part -> lines.computeIfAbsent(
                        Conjunctions.besides(part.region, axis), unused -> new ArrayList<>())
                .add(part));
        List<Join> joins = new ArrayList<>();
        for (List<Part> line : lines.values()) {
            boolean many = line.size() > FEW_TEXTS;
            if (many && space.on(line.get(0).region, axis).orElseThrow() instanceof Condition.Among) {
                line.sort(Comparator.comparingDouble(part -> part.utilities[0]));
            }
            List<Condition> tests = line.stream()
                    .map(part -> space.on(part.region, axis).orElseThrow())
                    .toList();
            for (int i = 0; i < line.size(); i++) {
                for (int j = i + 1; j < (many ? Math.min(line.size(), i + 2) : line.size()); j++) {
                    Part one = line.get(i);
                    Part other = line.get(j);
                    if (!ordered || parts.indexOf(other) == parts.indexOf(one) + 1) {
                        Conjunctions.either(tests.get(i), tests.get(j))
                                .ifPresent(union -> joins.add(new Join(one, other, union, cost(one, other))));
                    }
                }
            }
        }
        return joins;
    }

    private double cost(Part one, Part other) {
        double[] weights = new double[outputs];
        Arrays.setAll(weights, k -> 1 / (1 / one.weights[k] + 1 / other.weights[k]));
        return cost(Vectors.plus(one.utilities, -1, other.utilities), weights, fit);
    }

    /** Of moving utilities by these gaps, in nats for each. A region of one class has next to no curvature, until its utility moves far. */
    static double cost(double[] gaps, double[] weights, Fit fit) {
        double widest = fit.loss() instanceof NumberLoss
                ? 0
                : Arrays.stream(gaps).map(Math::abs).max().orElse(0);
        return Vectors.dot(Vectors.product(gaps, gaps), weights) / 2 / gaps.length * Math.exp(widest / 2);
    }

    /** Makes the cheapest of these moves that pass a test, and says whether there was one. */
    boolean take(List<Move> moves, Predicate<Move> wanted) {
        List<Part> taken = new ArrayList<>();
        int most = 1 + parts.size() / REGIONS_A_MOVE;
        for (Move move : moves.stream()
                .filter(wanted)
                .sorted(Comparator.comparingDouble(Move::costEach))
                .toList()) {
            if (taken.size() < most && move.parts.stream().noneMatch(taken::contains)) {
                taken.addAll(move.parts);
                move.joins.forEach(join -> parts.set(parts.indexOf(join.one), joined(join)));
                parts.removeAll(move.parts);
            }
        }
        return !taken.isEmpty();
    }

    private Part joined(Join join) {
        Part one = join.one;
        Part other = join.other;
        double[] weights = Vectors.plus(one.weights, 1, other.weights);
        double[] mean = new double[outputs];
        Arrays.setAll(
                mean, k -> one.utilities[k] + (other.utilities[k] - one.utilities[k]) * other.weights[k] / weights[k]);
        List<Integer> sources = new ArrayList<>(one.sources);
        sources.addAll(other.sources);
        // One row may have members in both, so a shared table is sure only of the larger number.
        boolean shared = block.proposal().feature().members().size() > 1;
        return new Part(
                space.with(one.region, join.union),
                sources,
                mean,
                weights,
                shared ? Math.max(one.rows, other.rows) : one.rows + other.rows);
    }

    /** Lists the parts of a table over two axes by the axis that has fewer levels, and then by the other. */
    void sort() {
        if (!ordered && space.axes() == 2) {
            IntFunction<List<Optional<Condition>>> levels = axis -> parts.stream()
                    .map(part -> space.on(part.region, axis))
                    .distinct()
                    .toList();
            int axis = levels.apply(1).size() < levels.apply(0).size() ? 1 : 0;
            List<Optional<Condition>> first = levels.apply(axis);
            parts.sort(Comparator.comparingInt(part -> first.indexOf(space.on(part.region, axis))));
        }
    }

    /** Whether what is left adds the same to every row. */
    boolean blank() {
        return parts.stream().allMatch(part -> part.region.conditions().isEmpty());
    }

    double[] utilities() {
        return parts.stream()
                .flatMapToDouble(part -> Arrays.stream(part.utilities))
                .toArray();
    }

    /** The table as it now is. */
    Proposal proposal() {
        Proposal old = block.proposal();
        int[] into = new int[block.design().regions()];
        Arrays.fill(into, -1);
        for (int at = 0; at < parts.size(); at++) {
            for (int source : parts.get(at).sources) {
                into[source] = at;
            }
        }
        Feature feature =
                old.feature().withRegions(parts.stream().map(Part::region).toList());
        return new Proposal(
                Conjunctions.withoutIdleAxes(feature), old.prior().joined(into, parts.size()), old.cost(), old.weak());
    }
}
