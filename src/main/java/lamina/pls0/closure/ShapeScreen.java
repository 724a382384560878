package lamina.pls0.closure;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.BestLiteral;
import lamina.fit.Screening;
import lamina.fit.bins.CoarseBinning;
import lamina.fit.bins.Layout;
import lamina.fit.bins.Literal;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variable;
import lamina.fit.sums.Vectors;
import lamina.fit.sums.Workers;
import lamina.model.Feature;
import lamina.model.InputColumn.Place;
import lamina.model.Member;
import lamina.pls0.Superposition;
import lamina.pls0.UtilityDescriptor;
import lamina.table.Bits;

/**
 * A beam search for small shapes, each pooled over every place of the layout at once: a shape can be too weak at each
 * place to be found there. Pooling only suggests; what it finds is judged on rows.
 */
public final class ShapeScreen {
    private static final int REACH = 2;
    private static final int FLAT_REACH = 4;
    private static final int BEAM = 6;
    private static final int LONGEST_LINE = 4;
    private static final int MOST_LINE_CELLS = 81;
    private static final double LINE_COST = 3;

    /** Literals at offsets from an anchor. */
    private record Shape(List<Place> offsets, List<Literal> literals, double assurance) {
        /** The same, with the cells in reading order and the first of them as the anchor. */
        Shape normal() {
            List<Integer> order = IntStream.range(0, offsets.size())
                    .boxed()
                    .sorted(Comparator.comparing(
                            offsets::get, Comparator.comparing(Place::y).thenComparing(Place::x)))
                    .toList();
            Place anchor = offsets.get(order.get(0));
            return new Shape(
                    order.stream()
                            .map(offsets::get)
                            .map(offset -> new Place(offset.x() - anchor.x(), offset.y() - anchor.y()))
                            .toList(),
                    order.stream().map(literals::get).toList(),
                    assurance);
        }
    }

    private final Screening screening;
    private final Layout layout;
    private final Map<Place, Variable> board = new LinkedHashMap<>();
    private final Scale scale;

    private ShapeScreen(Screening screening, List<Variable> placed) {
        this.screening = screening;
        this.layout = screening.study().layout();
        this.scale = placed.get(0).scale();
        placed.forEach(variable -> board.put(place(layout, variable), variable));
    }

    /** The best shapes of each size, at all their places. */
    public static List<Closure> strongest(Screening screening) {
        return boards(screening).flatMap(board -> board.search().stream()).toList();
    }

    /** The best of the straight lines and squares that are small enough for a whole table, at all their places. */
    public static List<Closure> lines(Screening screening, double count) {
        return boards(screening)
                .flatMap(board -> Workers.map(board.lines(), board::tabled).stream())
                .flatMap(Optional::stream)
                .sorted(Comparator.comparingDouble(closure -> -closure.assurance()))
                .limit((long) count)
                .toList();
    }

    private static Stream<ShapeScreen> boards(Screening screening) {
        Layout layout = screening.study().layout();
        Map<List<Object>, List<Variable>> boards = screening.axes().stream()
                .filter(variable ->
                        Relocation.column(variable.term()).map(layout::place).isPresent())
                .collect(Collectors.groupingBy(
                        variable -> List.of(variable.scale(), Relocation.to(variable.term(), "")),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return boards.values().stream()
                .filter(placed -> placed.size() > 2)
                .map(placed -> new ShapeScreen(screening, placed));
    }

    private static Place place(Layout layout, Variable variable) {
        return Relocation.column(variable.term()).map(layout::place).orElseThrow();
    }

    private List<Closure> search() {
        List<Closure> found = new ArrayList<>();
        List<Shape> beam = firsts();
        double best = Double.NEGATIVE_INFINITY;
        for (int size = 2; size <= screening.settings().count("max-arity") && !beam.isEmpty(); size++) {
            Set<Object> seen = new HashSet<>();
            List<Shape> larger = Workers.map(beam, this::extensions).stream()
                    .flatMap(List::stream)
                    .sorted(Comparator.comparingDouble(shape -> -shape.assurance))
                    .filter(shape -> seen.add(List.of(shape.offsets, shape.literals)))
                    .limit(2L * BEAM)
                    .toList();
            List<Closure> judged = Workers.map(larger, this::everywhere);
            List<Integer> order = IntStream.range(0, larger.size())
                    .boxed()
                    .sorted(Comparator.comparingDouble(i -> -judged.get(i).assurance()))
                    .toList();
            order.stream()
                    .map(judged::get)
                    .filter(closure -> screening
                            .study()
                            .guidance()
                            .welcomes(closure.superposition().feature().columns()))
                    .limit(3)
                    .forEach(found::add);
            beam = order.stream().limit(BEAM).map(larger::get).toList();
            double top = order.isEmpty() ? best : judged.get(order.get(0)).assurance();
            if (size > 3 && top < best) {
                break;
            }
            best = Math.max(best, top);
        }
        return found;
    }

    /** Single cells to start from: plain values or thresholds, those that show most when pooled first. */
    private List<Shape> firsts() {
        CoarseBinning binning = CoarseBinning.of(scale, scale.numeric() ? 3 : scale.size());
        return scale.literals().stream()
                .filter(literal -> !literal.negated() && binning.decides(literal))
                .map(literal -> new Shape(List.of(new Place(0, 0)), List.of(literal), 0))
                .sorted(Comparator.comparingDouble(
                        shape -> scale.size() <= BEAM ? 0 : -everywhere(shape).assurance()))
                .limit(BEAM)
                .toList();
    }

    /** The variables under a shape anchored at a place; empty if it does not fit there. */
    private List<Variable> at(Place anchor, List<Place> offsets) {
        List<Variable> axes = new ArrayList<>();
        for (Place offset : offsets) {
            Variable axis = board.get(new Place(anchor.x() + offset.x(), anchor.y() + offset.y()));
            if (axis == null) {
                return List.of();
            }
            axes.add(axis);
        }
        return axes;
    }

    private List<Shape> extensions(Shape shape) {
        List<Place> offsets = neighbours(shape);
        double[][] sums = new double[offsets.size()][(scale.size() + 1) * screening.width()];
        int[] places = new int[offsets.size()];
        int[] rows = new int[screening.rows()];
        for (Place anchor : board.keySet()) {
            List<Variable> axes = at(anchor, shape.offsets);
            if (!axes.isEmpty()) {
                long[] inside = IntStream.range(0, axes.size())
                        .mapToObj(i -> axes.get(i).rows(shape.literals.get(i)))
                        .reduce(Bits::and)
                        .orElseThrow();
                int count = Bits.list(inside, inside, rows);
                for (int i = 0; i < sums.length; i++) {
                    for (Variable next : at(anchor, List.of(offsets.get(i)))) {
                        screening.tally(next.codes(), rows, count, sums[i]);
                        places[i]++;
                    }
                }
            }
        }
        List<Shape> extensions = new ArrayList<>();
        for (int i = 0; i < sums.length; i++) {
            BestLiteral choice = places[i] < 2
                    ? null
                    : BestLiteral.best(screening, scale, sums[i], Vectors.times(places[i], screening.totals()));
            if (choice != null) {
                extensions.add(new Shape(
                                Stream.concat(shape.offsets.stream(), Stream.of(offsets.get(i)))
                                        .toList(),
                                Stream.concat(shape.literals.stream(), Stream.of(choice.literal()))
                                        .toList(),
                                choice.assurance())
                        .normal());
            }
        }
        return extensions;
    }

    /** The free offsets near a shape's cells. Past two cells, only those that touch it. */
    private List<Place> neighbours(Shape shape) {
        int reach = layout.flat() ? FLAT_REACH : shape.offsets.size() < 2 ? REACH : 1;
        Set<Place> near = new LinkedHashSet<>();
        for (Place cell : shape.offsets) {
            for (int y = -reach; y <= reach; y++) {
                for (int x = -reach; x <= reach; x++) {
                    near.add(new Place(cell.x() + x, cell.y() + y));
                }
            }
        }
        shape.offsets.forEach(near::remove);
        return List.copyOf(near);
    }

    private List<List<Place>> lines() {
        int longest = (int) Math.min(
                Math.min(LONGEST_LINE, screening.settings().count("max-arity")),
                Math.log(MOST_LINE_CELLS + 0.5) / Math.log(Math.max(2, scale.size())));
        List<List<Place>> lines = new ArrayList<>();
        for (int length = Math.max(2, longest - 1); length <= longest; length++) {
            for (Place step : List.of(new Place(1, 0), new Place(0, 1), new Place(1, 1), new Place(-1, 1))) {
                lines.add(IntStream.range(0, length)
                        .mapToObj(i -> new Place(i * step.x(), i * step.y()))
                        .toList());
            }
        }
        if (longest >= 4) {
            lines.add(List.of(new Place(0, 0), new Place(1, 0), new Place(0, 1), new Place(1, 1)));
        }
        return lines;
    }

    private Optional<Closure> tabled(List<Place> offsets) {
        List<Member> members = members(offsets);
        return members.size() < 2 || !screening.study().guidance().welcomes(new Feature(List.of(), members).columns())
                ? Optional.empty()
                : Optional.of(new Closure(
                        Superposition.unsplit(screening, members, LINE_COST).whole(scale.size()),
                        List.of(Motion.shift(layout))));
    }

    private List<Member> members(List<Place> offsets) {
        return board.keySet().stream()
                .map(anchor -> at(anchor, offsets))
                .filter(axes -> !axes.isEmpty())
                .map(Superposition::member)
                .toList();
    }

    private Closure everywhere(Shape shape) {
        List<Member> members = members(shape.offsets);
        double cost = 1 + (shape.offsets.size() - 1) * Math.log(layout.flat() ? 2 * FLAT_REACH : 12);
        return new Closure(
                Superposition.of(screening, members, cost, UtilityDescriptor.of(shape.literals))
                        .suggestion(),
                List.of(Motion.shift(layout)));
    }
}
