package lamina.explain.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.explain.RoundedNumbers;
import lamina.explain.picture.Picture;
import lamina.explain.picture.SvgDrawing;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Model;
import lamina.model.PlainEvaluator;
import lamina.model.Term;
import lamina.model.window.Filter;
import lamina.model.wording.Wording;
import lamina.table.Row;

/** Draws a feature's shape: its weights and its stretch, and what it finds in an example row of each class. */
public final class ShapePlot {
    private static final double WIDTH = 280;
    private static final double TOP = 16;
    private static final double HEIGHT = 70;
    private static final double FOOT = 16;
    private static final int LETTERS = 40;

    /** A longer signal is drawn by the least and the greatest value in each of so many slices. */
    private static final int SLICES = 140;

    private static final int GREYS = 5;

    /** A row with the feature's usual value in its class, and that row's values along the signal. */
    private record Example(String label, double[] values, Set<String> marked) {}

    private final SignalColumns signals;

    public ShapePlot(Model model) {
        signals = new SignalColumns(model);
    }

    /** The weights of its first shape, as wide as they are on the signal, above the places that it reads. */
    public Optional<Picture> weights(Feature feature) {
        return SignalColumns.shapes(feature).findFirst().map(shape -> {
            Filter filter = (Filter) shape.window();
            List<InputColumn> run = run(shape);
            Set<String> read = feature.columns();
            boolean grid = grid(run);
            SvgDrawing svg = new SvgDrawing(grid ? 2 * HEIGHT + TOP : WIDTH, HEIGHT + FOOT, Wording.of(shape));
            double largest = filter.weights().stream()
                    .flatMap(List::stream)
                    .mapToDouble(Math::abs)
                    .reduce(Double.MIN_NORMAL, Math::max);
            if (grid) {
                cells(svg, "cell", run, at -> true, 0, 1);
                cells(svg, "row", run, at -> read.contains(run.get(at).name()), 0, 1);
            } else {
                stretch(svg, run, read, 0);
                ends(svg, run, HEIGHT);
            }
            double left = grid
                    ? HEIGHT + TOP
                    : x(run, index(run, shape.columns().iterator().next()) - 0.5);
            double block = grid
                    ? HEIGHT
                            / Math.max(
                                    filter.weights().size(),
                                    filter.weights().get(0).size())
                    : Math.max(4, WIDTH * filter.stride() / run.size());
            for (int down = 0; down < filter.weights().size(); down++) {
                for (int across = 0; across < filter.weights().get(down).size(); across++) {
                    double weight = filter.weights().get(down).get(across);
                    double size = (grid ? block : HEIGHT / 2) * 0.9 * Math.abs(weight) / largest;
                    svg.box(
                            weight > 0 ? "plus" : "minus",
                            left + across * block + (grid ? (block - size) / 2 : 0),
                            grid ? down * block + (block - size) / 2 : HEIGHT / 2 - (weight > 0 ? size : 0),
                            grid ? size : block,
                            size,
                            Wording.number(weight));
                }
            }
            return new Picture(
                    List.of(svg.toString()),
                    "The weights of its shape: filled ones add, and hollow ones subtract. It reads the shaded places.");
        });
    }

    /** On one row of each class: the one whose value of the first shape is the middle one. */
    public Optional<Picture> onRows(Feature feature, ExampleRows rows) {
        Optional<Term.Pooled> first = SignalColumns.shapes(feature).findFirst();
        if (first.isEmpty() || rows.byLabel().isEmpty()) {
            return Optional.empty();
        }
        List<InputColumn> run = run(first.get());
        Term axis = feature.members().get(0).axes().stream()
                .filter(term -> term.columns().containsAll(first.get().columns()))
                .findFirst()
                .orElse(first.get());
        List<Example> examples = new ArrayList<>();
        rows.byLabel().forEach((label, own) -> {
            double[] values = own.stream().mapToDouble(row -> value(axis, row)).toArray();
            int middle = IntStream.range(0, values.length)
                    .boxed()
                    .sorted(Comparator.comparingDouble(at -> values[at]))
                    .toList()
                    .get((values.length - 1) / 2);
            Row row = own.get(middle);
            examples.add(new Example(
                    label + ": "
                            + (Double.isNaN(values[middle]) ? "missing" : RoundedNumbers.rounded(values[middle], 3)),
                    run.stream()
                            .mapToDouble(
                                    input -> row.value(input.name()) instanceof Double number ? number : Double.NaN)
                            .toArray(),
                    ShapeSites.of(feature, row).stream()
                            .flatMap(sites -> sites.marked().stream())
                            .collect(Collectors.toSet())));
        });
        DoubleSummaryStatistics range = examples.stream()
                .flatMapToDouble(example -> Arrays.stream(example.values))
                .filter(Double::isFinite)
                .summaryStatistics();
        Set<String> read = feature.columns();
        return Optional.of(new Picture(
                examples.stream()
                        .map(example -> grid(run) ? image(run, example, range) : trace(run, read, example, range))
                        .toList(),
                "A typical row of each kind, with the feature's value. The places where it finds its shape are "
                        + (grid(run) ? "marked." : "drawn bold and in colour.")));
    }

    private static double value(Term axis, Row row) {
        return axis instanceof Term.Pooled shape
                ? new ShapeSites(shape, row).value()
                : PlainEvaluator.value(axis, row) instanceof Double number ? number : Double.NaN;
    }

    private List<InputColumn> run(Term.Pooled shape) {
        return signals.around(shape.columns().iterator().next());
    }

    private static boolean grid(List<InputColumn> run) {
        return run.stream()
                .anyMatch(input -> input.place() != null && input.place().y() > 0);
    }

    private static int index(List<InputColumn> run, String column) {
        return run.stream().map(InputColumn::name).toList().indexOf(column);
    }

    private static double x(List<InputColumn> run, double place) {
        return WIDTH * (place + 0.5) / run.size();
    }

    private static void stretch(SvgDrawing svg, List<InputColumn> run, Set<String> read, double top) {
        for (int[] span : spans(run.size(), at -> read.contains(run.get(at).name()))) {
            svg.box(
                    "band",
                    x(run, span[0] - 0.5),
                    top,
                    WIDTH * (span[1] - span[0]) / run.size(),
                    HEIGHT,
                    run.get(span[0]).name() + ".." + run.get(span[1] - 1).name());
        }
    }

    private static void ends(SvgDrawing svg, List<InputColumn> run, double y) {
        svg.line("axis", 0, y, WIDTH, y)
                .text("start", 0, y + FOOT / 2, run.get(0).name(), LETTERS / 2)
                .text("end", WIDTH, y + FOOT / 2, run.get(run.size() - 1).name(), LETTERS / 2);
    }

    /** The runs of places that pass a test: the first of each, and the one past its last. */
    private static List<int[]> spans(int places, IntPredicate test) {
        List<int[]> spans = new ArrayList<>();
        for (int from = 0, to = 0; from < places; from = ++to) {
            while (to < places && test.test(to)) {
                to++;
            }
            if (to > from) {
                spans.add(new int[] {from, to});
            }
        }
        return spans;
    }

    private static String trace(
            List<InputColumn> run, Set<String> read, Example example, DoubleSummaryStatistics range) {
        SvgDrawing svg = new SvgDrawing(WIDTH, TOP + HEIGHT + FOOT, example.label);
        svg.text("start", 0, TOP / 2, example.label, LETTERS);
        stretch(svg, run, read, TOP);
        ends(svg, run, TOP + HEIGHT);
        IntPredicate present = at -> Double.isFinite(example.values[at]);
        IntPredicate marked =
                present.and(at -> example.marked.contains(run.get(at).name()));
        svg.lines("trace", points(run, example.values, present, range));
        return svg.lines("trace found", points(run, example.values, marked, range))
                .toString();
    }

    private static List<List<double[]>> points(
            List<InputColumn> run, double[] values, IntPredicate drawn, DoubleSummaryStatistics range) {
        int slice = 1 + (values.length - 1) / SLICES;
        List<List<double[]>> lines = new ArrayList<>();
        for (int[] span : spans(values.length, drawn)) {
            List<double[]> line = new ArrayList<>();
            for (int from = span[0]; from < span[1]; from += slice) {
                int least = from;
                int most = from;
                for (int at = from; at < Math.min(span[1], from + slice); at++) {
                    least = values[at] < values[least] ? at : least;
                    most = values[at] > values[most] ? at : most;
                }
                IntStream.of(least, most)
                        .sorted()
                        .distinct()
                        .forEach(at -> line.add(
                                new double[] {x(run, at), TOP + HEIGHT * (0.96 - 0.92 * share(values[at], range))}));
            }
            lines.add(line);
        }
        return lines;
    }

    private static double share(double value, DoubleSummaryStatistics range) {
        return range.getMax() > range.getMin() ? (value - range.getMin()) / (range.getMax() - range.getMin()) : 0.5;
    }

    /** Each grey lies on top of the lighter ones. */
    private static String image(List<InputColumn> run, Example example, DoubleSummaryStatistics range) {
        SvgDrawing svg = new SvgDrawing(HEIGHT + TOP, TOP + HEIGHT, example.label);
        svg.text("start", 0, TOP / 2, example.label, LETTERS / 3);
        cells(svg, "cell", run, at -> true, TOP, 1);
        for (int grey = 1; grey < GREYS; grey++) {
            double least = grey / (double) GREYS;
            cells(svg, "row", run, at -> share(example.values[at], range) > least, TOP, 1);
        }
        cells(svg, "minus", run, at -> example.marked.contains(run.get(at).name()), TOP, 0.4);
        return svg.toString();
    }

    /** A square on each place that passes a test, as large as this share of its cell. */
    private static void cells(
            SvgDrawing svg, String style, List<InputColumn> run, IntPredicate drawn, double top, double size) {
        List<InputColumn.Place> places = run.stream()
                .map(input -> input.place() == null ? new InputColumn.Place(0, 0) : input.place())
                .toList();
        double side = HEIGHT
                / (1
                        + places.stream()
                                .mapToInt(place -> Math.max(place.x(), place.y()))
                                .max()
                                .orElse(0));
        double inset = (1 - size) / 2;
        svg.squares(
                style,
                IntStream.range(0, places.size())
                        .filter(drawn)
                        .mapToObj(at -> new double[] {
                            side * (places.get(at).x() + inset),
                            top + side * (places.get(at).y() + inset)
                        })
                        .toList(),
                side * size);
    }
}
