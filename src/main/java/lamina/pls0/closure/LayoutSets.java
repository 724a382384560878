package lamina.pls0.closure;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.Operator;
import lamina.fit.Screening;
import lamina.fit.bins.Layout;
import lamina.fit.bins.Variable;
import lamina.model.Feature;
import lamina.model.InputColumn.Place;
import lamina.model.Member;
import lamina.model.Term;
import lamina.pls0.Superposition;

/** Sets of places that a layout itself marks out, for each kind of column on it. */
public final class LayoutSets {
    /** Steps to later places, the shorter kind first. */
    private static final List<List<Place>> STEPS =
            List.of(List.of(new Place(1, 0), new Place(0, 1)), List.of(new Place(-1, 1), new Place(1, 1)));

    private static final int EDGE_LEVELS = 8;

    private LayoutSets() {}

    /** All the pairs that lie nearest to each other: on a checkerboard, the diagonal ones. They have no region yet. */
    public static List<Closure> neighbours(Screening screening) {
        Layout layout = screening.study().layout();
        List<Operator> operators = Stream.<Operator>concat(
                        Stream.of(Motion.shift(layout)),
                        Motion.turns(layout).stream().filter(turn -> turn.name().equals("quarter turn")))
                .toList();
        return boards(screening).stream()
                .flatMap(board -> STEPS.stream()
                        .map(steps -> pairs(board, steps))
                        .filter(pairs -> !pairs.isEmpty())
                        .limit(1))
                .flatMap(pairs -> group(screening, pairs, 1, operators))
                .toList();
    }

    /** The first and last rows, and the first and last columns, each under a whole table. A sequence has none. */
    public static List<Closure> edges(Screening screening) {
        List<Motion> shifts = Motion.partialShifts(screening.study().layout());
        List<Closure> edges = new ArrayList<>();
        for (Map<Place, Term> board : boards(screening)) {
            for (int direction = 0; direction < shifts.size(); direction++) {
                for (List<Term> edge : ends(board, direction)) {
                    group(
                                    screening,
                                    edge.stream().map(Member::of).toList(),
                                    Math.log(4),
                                    List.of(shifts.get(direction)))
                            .map(line -> new Closure(line.superposition().whole(EDGE_LEVELS), line.operators()))
                            .forEach(edges::add);
                }
            }
        }
        return edges;
    }

    /** Whether the members that count for a feature read all the columns of a kind, one edge of the layout, or two opposite edges. */
    public static boolean regular(Feature feature, Screening screening) {
        Set<Term> read = feature.specifiers().stream()
                .filter(member -> member.sign() > 0)
                .flatMap(member -> member.columns().stream())
                .<Term>map(Term.Input::new)
                .collect(Collectors.toSet());
        Stream<List<Term>> kinds = screening.kinds().stream()
                .map(kind -> kind.stream().map(Variable::term).toList());
        Stream<List<Term>> edges = boards(screening).stream()
                .flatMap(board -> IntStream.range(0, 2).boxed().map(direction -> ends(board, direction)))
                .flatMap(ends -> Stream.concat(
                        ends.stream(),
                        Stream.of(ends.stream().flatMap(List::stream).toList())));
        return Stream.concat(kinds, edges).anyMatch(set -> read.equals(Set.copyOf(set)));
    }

    /** The first and the last of the rows, in direction 0, or of the columns. */
    private static List<List<Term>> ends(Map<Place, Term> board, int direction) {
        TreeMap<Integer, List<Term>> lines = new TreeMap<>();
        board.forEach((place, term) -> lines.computeIfAbsent(
                        direction == 0 ? place.y() : place.x(), line -> new ArrayList<>())
                .add(term));
        return List.of(lines.firstEntry().getValue(), lines.lastEntry().getValue());
    }

    private static Stream<Closure> group(
            Screening screening, List<Member> members, double cost, List<Operator> operators) {
        return members.size() > 1
                        && members.size() <= Closure.MOST_MEMBERS
                        && screening.study().guidance().welcomes(new Feature(List.of(), members).columns())
                ? Stream.of(new Closure(Superposition.unsplit(screening, members, cost), operators))
                : Stream.empty();
    }

    private static List<Map<Place, Term>> boards(Screening screening) {
        List<Map<Place, Term>> boards = new ArrayList<>();
        for (List<Variable> kind : screening.kinds()) {
            Map<Place, Term> board = new LinkedHashMap<>();
            for (Variable variable : kind) {
                if (variable.term() instanceof Term.Input input) {
                    Optional.ofNullable(screening.study().layout().place(input.column()))
                            .ifPresent(place -> board.put(place, input));
                }
            }
            if (!board.isEmpty()) {
                boards.add(board);
            }
        }
        return boards;
    }

    private static List<Member> pairs(Map<Place, Term> board, List<Place> steps) {
        List<Member> pairs = new ArrayList<>();
        board.forEach((place, term) -> steps.stream()
                .map(step -> board.get(new Place(place.x() + step.x(), place.y() + step.y())))
                .filter(Objects::nonNull)
                .forEach(next -> pairs.add(Member.of(term, next))));
        return pairs;
    }
}
