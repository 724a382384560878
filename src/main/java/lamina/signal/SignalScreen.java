package lamina.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import lamina.fit.Guidance;
import lamina.fit.Study;
import lamina.fit.bins.Layout;
import lamina.model.InputColumn.Place;
import lamina.model.Term;
import lamina.model.window.Filter;
import lamina.model.window.Pool;
import lamina.model.window.Stretch;
import lamina.select.Evaluation;
import lamina.table.NumberColumn;

/** Finds the runs of numeric columns that could be signals, and measures how much they look like one. It never reads the target. */
public final class SignalScreen {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+([.:]\\d+)*");
    private static final int SAMPLED_ROWS = 200;
    private static final int SAMPLED_PLACES = 60;
    private static final int COUNTED_LEVELS = 100;

    private final Study study;
    private final List<String> names;
    private final Map<String, Term> terms = new HashMap<>();

    private SignalScreen(Study study) {
        this.study = study;
        names = study.examples().inputs().columns().stream()
                .filter(column -> column instanceof NumberColumn)
                .map(column -> column.name())
                .toList();
        List<Term> usable = names.stream()
                .filter(name -> study.examples()
                        .setAside()
                        .getOrDefault(name, "constant")
                        .matches("constant|empty"))
                .<Term>map(Term.Input::new)
                .filter(input -> !study.isTime(input))
                .toList();
        Set<Term> inputs = new HashSet<>(usable);
        for (Term term : study.guidance().primitives(usable)) {
            if (inputs.contains(term.unguarded()) && term.unguarded() instanceof Term.Input input) {
                terms.putIfAbsent(input.column(), term);
            }
        }
    }

    /** The numeric grid, or the runs of at least so many numeric columns, that lie on the layout. */
    public static List<Signal> laidOut(Evaluation evaluation, double least) {
        Layout layout = evaluation.study().layout();
        if (layout.places().size() < least) {
            return List.of();
        }
        SignalScreen screen = new SignalScreen(evaluation.study());
        List<String> placed = layout.places().stream()
                .map(place -> Objects.requireNonNull(layout.column(place)))
                .toList();
        if (!layout.flat()) {
            return screen.grid(layout, placed);
        }
        List<Signal> channels = screen.runs(placed, least, SignalScreen::sameStem);
        List<Signal> whole = screen.runs(placed, least, (one, next) -> true);
        return places(channels) == places(whole) ? channels : whole;
    }

    /** The runs of at least so many neighbouring numeric columns off the layout: those with one name and a number, or else any. */
    public static List<Signal> unplaced(Evaluation evaluation, double least) {
        Study study = evaluation.study();
        List<String> all = study.examples().inputs().names();
        if (all.size() - study.layout().places().size() < least) {
            return List.of();
        }
        SignalScreen screen = new SignalScreen(study);
        screen.terms.keySet().removeIf(name -> study.layout().place(name) != null);
        List<Signal> numbered = screen.runs(all, least, SignalScreen::sameStem);
        return numbered.isEmpty() ? screen.runs(all, least, (one, next) -> true) : numbered;
    }

    private static int places(List<Signal> signals) {
        return signals.stream().mapToInt(Signal::places).sum();
    }

    private static boolean sameStem(String one, String next) {
        return NUMBER.matcher(one).replaceAll("0").equals(NUMBER.matcher(next).replaceAll("0"));
    }

    private List<Signal> grid(Layout layout, List<String> placed) {
        int length = 1 + layout.places().stream().mapToInt(Place::x).max().orElse(0);
        boolean whole = placed.size() % length == 0
                && IntStream.range(0, placed.size())
                        .allMatch(at -> layout.places().get(at).equals(new Place(at % length, at / length)))
                && IntStream.range(0, placed.size())
                        .allMatch(at -> poolable(placed.get(at)) && sameUnit(placed.get(0), placed.get(at)));
        return whole ? List.of(measured(placed, length == 1 ? 1 : placed.size() / length)) : List.of();
    }

    /** A run ends at a column that hard knowledge keeps out of a pool, and where the unit changes. */
    private List<Signal> runs(List<String> columns, double least, BiPredicate<String, String> joins) {
        List<List<String>> runs = new ArrayList<>();
        String last = null;
        for (String column : columns) {
            if (!poolable(column)) {
                last = null;
                continue;
            } else if (last == null || !joins.test(last, column) || !sameUnit(last, column)) {
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1).add(column);
            last = column;
        }
        return runs.stream()
                .filter(run -> run.size() >= least)
                .map(run -> measured(run, 1))
                .toList();
    }

    private boolean poolable(String column) {
        Term term = terms.get(column);
        return term != null
                && (study.guidance() == Guidance.NONE
                        || study.guidance()
                                .admits(Shape.lineOver(
                                        new Term.Pooled(Filter.along(List.of(term), 1, 1.0), Stretch.ALL, Pool.BEST))));
    }

    private boolean sameUnit(String one, String other) {
        return study.guidance().unit(term(one)).equals(study.guidance().unit(term(other)));
    }

    private Term term(String column) {
        return Objects.requireNonNull(terms.get(column));
    }

    private Signal measured(List<String> run, int rows) {
        List<Term> columns = run.stream().map(this::term).toList();
        int count = study.variables().rows();
        int sampled = Math.min(count, SAMPLED_ROWS);
        double[][] values = columns.stream()
                .map(study.variables()::numbers)
                .map(all -> IntStream.range(0, sampled)
                        .mapToDouble(row -> all[(int) ((long) row * count / sampled)])
                        .toArray())
                .toArray(double[][]::new);
        Set<Double> levels = new HashSet<>();
        for (int place = 0; place < values.length && levels.size() < COUNTED_LEVELS; place++) {
            Arrays.stream(values[place]).filter(Double::isFinite).forEach(levels::add);
        }
        int length = values.length / rows;
        double near = Math.max(correlation(values, 1), rows == 1 ? correlation(values, 2) : 0);
        return new Signal(
                columns,
                rows,
                run.stream().allMatch(name -> sameStem(run.get(0), name)),
                Math.min(COUNTED_LEVELS, levels.size()),
                near,
                correlation(values, rows == 1 ? length / 3 | 1 : rows / 2 * length + length / 2),
                median(values.length - 2, place -> roughness(values[place], values[place + 1], values[place + 2])));
    }

    private static double correlation(double[][] values, int apart) {
        return median(values.length - apart, place -> Math.abs(correlation(values[place], values[place + apart])));
    }

    /** Over some of the places, leaving out those without a value. */
    private static double median(int places, IntToDoubleFunction value) {
        int sampled = Math.min(places, SAMPLED_PLACES);
        double[] sorted = IntStream.range(0, sampled)
                .mapToDouble(at -> value.applyAsDouble((int) ((long) at * places / sampled)))
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        return sorted.length == 0 ? Double.NaN : sorted[sorted.length / 2];
    }

    private static double roughness(double[] before, double[] at, double[] after) {
        double[] bends = new double[at.length];
        Arrays.setAll(bends, row -> before[row] - 2 * at[row] + after[row]);
        double square = Arrays.stream(bends)
                .filter(Double::isFinite)
                .map(bend -> bend * bend)
                .average()
                .orElse(Double.NaN);
        return Math.sqrt(square / covariance(at, at));
    }

    private static double correlation(double[] one, double[] other) {
        return covariance(one, other) / Math.sqrt(covariance(one, one)) / Math.sqrt(covariance(other, other));
    }

    private static double covariance(double[] one, double[] other) {
        int rows = 0;
        double meanOne = 0;
        double meanOther = 0;
        double products = 0;
        for (int row = 0; row < one.length; row++) {
            if (!Double.isNaN(one[row] + other[row])) {
                double gap = one[row] - meanOne;
                meanOne += gap / ++rows;
                meanOther += (other[row] - meanOther) / rows;
                products += gap * (other[row] - meanOther);
            }
        }
        return products / rows;
    }
}
