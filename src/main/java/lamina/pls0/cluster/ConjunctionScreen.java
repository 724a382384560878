package lamina.pls0.cluster;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.BestLiteral;
import lamina.fit.Screening;
import lamina.fit.bins.Literal;
import lamina.fit.bins.Variable;
import lamina.fit.sums.Workers;
import lamina.pls0.Superposition;
import lamina.pls0.UtilityDescriptor;
import lamina.table.Bits;

/** A beam search for single boxes on several axes, which it suggests to CLUSTER. */
public final class ConjunctionScreen {
    /** How far the best box may fall behind a shorter one before longer ones are given up, in nats. */
    private static final double PATIENCE = 3;

    /** A literal on each of some axes. */
    private record Conjunction(List<Variable> axes, List<Literal> literals, double gain, double assurance) {
        Set<List<Object>> tests() {
            return IntStream.range(0, axes.size())
                    .mapToObj(i -> List.<Object>of(axes.get(i), literals.get(i)))
                    .collect(Collectors.toSet());
        }

        /** The literals alone, in any order: conjunctions that agree in this have one descriptor. */
        Map<Literal, Long> shape() {
            return literals.stream().collect(Collectors.groupingBy(literal -> literal, Collectors.counting()));
        }

        Conjunction without(int axis) {
            List<Variable> otherAxes = new ArrayList<>(axes);
            List<Literal> otherLiterals = new ArrayList<>(literals);
            otherAxes.remove(axis);
            otherLiterals.remove(axis);
            return new Conjunction(otherAxes, otherLiterals, 0, 0);
        }
    }

    private static final Comparator<Conjunction> BEST_FIRST =
            Comparator.comparingDouble(conjunction -> -conjunction.assurance);

    private final Screening screening;
    private final List<Variable> axes;
    private final int width;
    private final long[] everyRow;

    private ConjunctionScreen(Screening screening, List<Variable> ranked) {
        this.screening = screening;
        everyRow = Bits.where(screening.rows(), row -> true);
        double work =
                screening.settings().number("screening-work") / ((screening.rows() + 200.0) * screening.outputs());
        this.width =
                (int) Math.max(4, Math.min(screening.settings().count("beam-width"), work / (2 * ranked.size() + 1)));
        this.axes = ranked.subList(0, (int) Math.min(ranked.size(), Math.max(32, work / width)));
    }

    /** The best few boxes of each length from 2 up, and the best of a few other descriptors. */
    public static List<Superposition> strongest(Screening screening, List<Variable> ranked) {
        ConjunctionScreen screen = new ConjunctionScreen(screening, ranked);
        int seeds = screening.settings().count("seeds");
        List<Conjunction> beam = screen.firsts();
        List<Conjunction> found = new ArrayList<>();
        double best = Double.NEGATIVE_INFINITY;
        for (int arity = 2; arity <= screening.settings().count("max-arity") && !beam.isEmpty(); arity++) {
            List<Conjunction> longer =
                    distinct(Workers.map(beam, screen::extensions).stream().flatMap(List::stream));
            List<Conjunction> mended = Workers.map(longer.stream().limit(2).toList(), screen::mended);
            longer = distinct(Stream.concat(mended.stream(), longer.stream()));
            Set<Object> shapes = new HashSet<>();
            List<Conjunction> welcome = longer.stream()
                    .limit(50L * seeds)
                    .filter(box -> screening.welcomes(box.axes))
                    .toList();
            found.addAll(distinct(Stream.concat(
                    welcome.stream().limit(seeds - 1L),
                    welcome.stream().filter(box -> shapes.add(box.shape())).limit(seeds))));
            beam = longer.stream().limit(screen.width).toList();
            if (arity > 2 && !beam.isEmpty() && beam.get(0).assurance < best - PATIENCE) {
                break;
            }
            best = beam.isEmpty() ? best : Math.max(best, beam.get(0).assurance);
        }
        return found.stream().map(screen::superposition).toList();
    }

    private static List<Conjunction> distinct(Stream<Conjunction> conjunctions) {
        Set<Object> seen = new HashSet<>();
        return conjunctions
                .sorted(BEST_FIRST)
                .limit(400)
                .filter(conjunction -> seen.add(conjunction.tests()))
                .toList();
    }

    /** The best single literals, each with its complement: the two gain alike, and lead to different boxes. */
    private List<Conjunction> firsts() {
        List<Conjunction> firsts = new ArrayList<>();
        for (Conjunction single : distinct(extensions(new Conjunction(List.of(), List.of(), 0, 0)).stream())) {
            Literal literal = single.literals.get(0);
            firsts.add(single);
            literal.scale().literals().stream()
                    .filter(other -> IntStream.range(0, literal.scale().size())
                            .allMatch(code -> other.holds(code) != literal.holds(code)))
                    .findFirst()
                    .ifPresent(other -> firsts.add(new Conjunction(single.axes, List.of(other), 0, 0)));
            if (firsts.size() >= width) {
                break;
            }
        }
        return firsts;
    }

    /** The box with the best literal of each other axis added. */
    private List<Conjunction> extensions(Conjunction box) {
        long[] inside = everyRow;
        for (int i = 0; i < box.axes.size(); i++) {
            inside = Bits.and(inside, box.axes.get(i).rows(box.literals.get(i)));
        }
        int[] rows = Bits.list(inside);
        double cost = box.literals.stream().mapToDouble(Literal::cost).sum();
        List<Conjunction> extensions = new ArrayList<>();
        for (Variable axis : axes) {
            List<Variable> more = new ArrayList<>(box.axes);
            more.add(axis);
            if (!box.axes.contains(axis) && screening.allows(more)) {
                double[] sums = new double[(axis.scale().size() + 1) * screening.width()];
                screening.tally(axis.codes(), rows, rows.length, sums);
                BestLiteral choice = BestLiteral.best(screening, axis.scale(), sums, screening.totals());
                if (choice != null) {
                    List<Literal> literals = new ArrayList<>(box.literals);
                    literals.add(choice.literal());
                    extensions.add(new Conjunction(
                            more, literals, choice.gain(), choice.assurance() - cost - screening.cost(more)));
                }
            }
        }
        return extensions;
    }

    /** Chooses each literal again in the light of the later ones. */
    private Conjunction mended(Conjunction box) {
        Conjunction best = box;
        for (int turn = 1; turn < box.axes.size(); turn++) {
            best = extensions(best.without(0)).stream().min(BEST_FIRST).orElse(best);
        }
        return best.assurance > box.assurance ? best : box;
    }

    private Superposition superposition(Conjunction box) {
        List<Integer> order = IntStream.range(0, box.axes.size())
                .boxed()
                .sorted(Comparator.comparing(i -> screening.position(box.axes.get(i))))
                .toList();
        List<Variable> ordered = order.stream().map(box.axes::get).toList();
        UtilityDescriptor descriptor =
                UtilityDescriptor.of(order.stream().map(box.literals::get).toList());
        return new Superposition(
                        screening,
                        List.of(Superposition.member(ordered)),
                        screening.cost(ordered),
                        descriptor,
                        box.gain)
                .suggestion();
    }
}
