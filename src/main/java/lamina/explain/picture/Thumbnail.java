package lamina.explain.picture;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lamina.explain.EffectWords;
import lamina.explain.ModelWords;
import lamina.explain.RoundedNumbers;
import lamina.model.AxisBand;
import lamina.model.Curve;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.Utility;
import lamina.model.provenance.Coverage;
import lamina.model.wording.Wording;
import org.jspecify.annotations.Nullable;

/** What a feature adds, at a glance: a curve, steps along a number, a grid over two axes, or bars for its chief regions. */
final class Thumbnail {
    private static final double WIDTH = 230;
    private static final double HEIGHT = 104;
    private static final double LEFT = 38;
    private static final double FLOOR = HEIGHT - 16;
    private static final int MOST_BARS = 5;
    private static final int MOST_STEPS = 96;
    private static final int MOST_CELLS = 16;
    private static final int LETTERS = 16;
    private static final double LETTER = 6.5;

    private final Model model;
    private final Wording wording;
    private final Effect effect;
    private final Feature feature;
    private final int output;
    private final SvgDrawing drawing;

    /** What a member at some place adds, and its band. */
    private record Mark(double value, double band) {}

    private Thumbnail(Model model, Wording wording, Effect effect) {
        this.model = model;
        this.wording = wording;
        this.effect = effect;
        feature = effect.feature();
        output = EffectWords.mainOutput(effect);
        drawing = new SvgDrawing(WIDTH, HEIGHT, wording.feature(feature));
    }

    /** Its caption names the class that it is drawn for, if there are many. */
    static Picture of(Model model, Wording wording, Effect effect) {
        Thumbnail small = new Thumbnail(model, wording, effect);
        small.draw();
        Target target = model.target();
        return new Picture(
                List.of(small.drawing.toString()),
                target.outputs() == 1
                        ? ""
                        : "for " + ModelWords.headings(target).get(small.output));
    }

    private void draw() {
        int axes = feature.members().get(0).axes().size();
        Curve curve = feature.curve();
        List<List<AxisBand>> bands =
                curve == null && axes <= 2 && feature.cells() > MOST_BARS && AxisBand.divide(feature)
                        ? IntStream.range(0, axes).mapToObj(this::bands).toList()
                        : List.of();
        if (curve != null) {
            curve(curve);
        } else if (bands.size() == 1
                && bands.get(0).size() > 1
                && bands.get(0).size() <= MOST_STEPS
                && bands.get(0).get(0).sample() instanceof Double) {
            steps(bands.get(0));
        } else if (bands.size() == 2 && bands.stream().allMatch(own -> own.size() > 1 && own.size() <= MOST_CELLS)) {
            grid(bands.get(0), bands.get(1));
        } else {
            bars();
        }
    }

    private List<AxisBand> bands(int axis) {
        return AxisBand.of(feature, axis).stream()
                .filter(band -> band.sample() != null)
                .toList();
    }

    private String label(AxisBand band, int axis) {
        return TablePlot.label(wording, feature, axis, band);
    }

    private Mark mark(int cell) {
        Utility utility = effect.utilities().get(cell);
        return new Mark(utility.values().get(output), FeaturePictures.BAND * utility.error(output));
    }

    private Mark at(@Nullable Object... point) {
        int region = feature.regionAt(point);
        return region == Feature.NO_REGION ? new Mark(0, 0) : mark(region);
    }

    /** Draws the line of 0 and the two extremes, and returns the height of each utility. A wide band is cut at the edge. */
    private DoubleUnaryOperator scale(List<Mark> marks) {
        double top = marks.stream().mapToDouble(Mark::value).reduce(0, Math::max);
        double bottom = marks.stream().mapToDouble(Mark::value).reduce(0, Math::min);
        double span = Math.max(top - bottom, Double.MIN_NORMAL);
        DoubleUnaryOperator y = value -> Math.max(0, Math.min(FLOOR, 10 + (FLOOR - 20) * (top - value) / span));
        drawing.line("axis", LEFT, y.applyAsDouble(0), WIDTH, y.applyAsDouble(0));
        DoubleStream.of(top, bottom)
                .distinct()
                .forEach(tick -> drawing.text("end", LEFT - 4, y.applyAsDouble(tick), amount(tick), 6));
        return y;
    }

    private void ends(String first, String last) {
        drawing.text("", LEFT, HEIGHT - 7, first, LETTERS).text("end", WIDTH, HEIGHT - 7, last, LETTERS);
    }

    /** A long thin tail of an input is left off, or all else would be squeezed against the axis. The most telling knot is named. */
    private void curve(Curve curve) {
        List<Double> knots = curve.knots();
        double from = knots.get(0);
        Coverage rows = feature.members().get(0).axes().get(0) instanceof Term.Input input
                ? model.provenance().coverage().get(input.column())
                : null;
        double usual = rows != null && rows.numeric() ? rows.deciles().get(9) : from;
        double last = knots.get(knots.size() - 1);
        double to = usual > from && last - from > 4 * (usual - from)
                ? new BigDecimal(from + 2 * (usual - from), new MathContext(6)).doubleValue()
                : last;
        double[] places = DoubleStream.concat(
                        knots.stream().mapToDouble(knot -> knot).filter(knot -> knot < to), DoubleStream.of(to))
                .toArray();
        List<Mark> marks = Arrays.stream(places)
                .mapToObj(place -> {
                    int line = curve.line(place);
                    double along = curve.along(place, line);
                    Mark left = mark(feature.regions().size() - 1 + line);
                    Mark right = mark(feature.regions().size() + line);
                    return new Mark(
                            (1 - along) * left.value + along * right.value,
                            (1 - along) * left.band + along * right.band);
                })
                .toList();
        DoubleUnaryOperator y = scale(marks);
        IntToDoubleFunction x = at -> LEFT + (WIDTH - LEFT - 2) * (places[at] - from) / (to - from);
        drawing.area(
                "band",
                CurvePlot.outline(
                        places.length,
                        x,
                        (at, side) -> y.applyAsDouble(marks.get(at).value + side * marks.get(at).band)));
        for (int at = 1; at < places.length; at++) {
            drawing.line(
                    "curve",
                    x.applyAsDouble(at - 1),
                    y.applyAsDouble(marks.get(at - 1).value),
                    x.applyAsDouble(at),
                    y.applyAsDouble(marks.get(at).value));
        }
        String first = wording.place(feature, from);
        String end = wording.place(feature, to) + (to < last ? " …" : "");
        ends(first, end);
        IntToDoubleFunction room = at -> Math.min(
                        x.applyAsDouble(at) - LEFT - LETTER * first.length(),
                        WIDTH - x.applyAsDouble(at) - LETTER * end.length())
                - LETTER * (wording.place(feature, places[at]).length() / 2.0 + 1);
        IntStream.range(1, places.length - 1)
                .filter(at -> room.applyAsDouble(at) > 0)
                .boxed()
                .max(Comparator.comparingDouble(at -> Math.abs(marks.get(at).value)))
                .ifPresent(at -> drawing.line(
                                "guide",
                                x.applyAsDouble(at),
                                y.applyAsDouble(marks.get(at).value),
                                x.applyAsDouble(at),
                                FLOOR + 2)
                        .text("middle", x.applyAsDouble(at), HEIGHT - 7, wording.place(feature, places[at]), LETTERS));
    }

    private void steps(List<AxisBand> bands) {
        List<Mark> marks =
                bands.stream().map(band -> at(new Object[] {band.sample()})).toList();
        DoubleUnaryOperator y = scale(marks);
        double step = (WIDTH - LEFT) / bands.size();
        for (int at = 0; at < marks.size(); at++) {
            Mark mark = marks.get(at);
            double top = y.applyAsDouble(Math.max(mark.value, 0));
            double middle = LEFT + (at + 0.5) * step;
            drawing.box(
                            style(mark),
                            middle - 0.35 * step,
                            top,
                            0.7 * step,
                            y.applyAsDouble(Math.min(mark.value, 0)) - top,
                            tip(label(bands.get(at), 0), mark))
                    .line(
                            "error",
                            middle,
                            y.applyAsDouble(mark.value - mark.band),
                            middle,
                            y.applyAsDouble(mark.value + mark.band));
        }
        ends(label(bands.get(0), 0), label(bands.get(bands.size() - 1), 0));
    }

    private void grid(List<AxisBand> across, List<AxisBand> down) {
        double left = 74;
        double width = (WIDTH - left) / across.size();
        double height = FLOOR / down.size();
        double largest = IntStream.range(0, feature.cells())
                .mapToDouble(cell -> Math.abs(mark(cell).value))
                .reduce(Double.MIN_NORMAL, Math::max);
        for (int row = 0; row < down.size(); row++) {
            if (row == 0 || row == down.size() - 1 || height >= 12) {
                drawing.text("end", left - 3, Math.max(6, (row + 0.5) * height), label(down.get(row), 1), 12);
            }
            for (int column = 0; column < across.size(); column++) {
                Mark mark = at(across.get(column).sample(), down.get(row).sample());
                drawing.dot(
                        style(mark),
                        left + (column + 0.5) * width,
                        (row + 0.5) * height,
                        0.48 * Math.min(width, height) * Math.sqrt(Math.abs(mark.value) / largest),
                        tip(label(across.get(column), 0) + ", " + label(down.get(row), 1), mark));
            }
        }
        drawing.text("", left, HEIGHT - 7, label(across.get(0), 0), 12)
                .text("end", WIDTH, HEIGHT - 7, label(across.get(across.size() - 1), 0), 12);
    }

    /** The regions that move most rows furthest, in the table's order. */
    private void bars() {
        int shown = feature.cells() > MOST_BARS ? MOST_BARS - 1 : feature.cells();
        List<Integer> cells = IntStream.range(0, feature.cells())
                .boxed()
                .sorted(Comparator.comparingDouble(
                        cell -> -effect.utilities().get(cell).rows() * Math.pow(mark(cell).value, 2)))
                .limit(shown)
                .sorted()
                .toList();
        double top = cells.stream()
                .map(this::mark)
                .mapToDouble(mark -> Math.min(mark.value + mark.band, 1.5 * Math.abs(mark.value)))
                .reduce(0, Math::max);
        double bottom = cells.stream()
                .map(this::mark)
                .mapToDouble(mark -> Math.max(mark.value - mark.band, -1.5 * Math.abs(mark.value)))
                .reduce(0, Math::min);
        List<String> labels = cells.stream()
                .map(cell ->
                        feature.cells() > 1 ? barLabel(cell) : feature.members().size() > 1 ? "for each" : "if so")
                .toList();
        double left =
                Math.min(134, LETTER * labels.stream().mapToInt(String::length).reduce(9, Math::max) + 6);
        double right = WIDTH - 38;
        DoubleUnaryOperator x = value -> left
                + (right - left)
                        * Math.max(0, Math.min(1, (value - bottom) / Math.max(top - bottom, Double.MIN_NORMAL)));
        double first = (HEIGHT - 20 * (Math.min(MOST_BARS, feature.cells()) - 1)) / 2;
        drawing.line("axis", x.applyAsDouble(0), first - 10, x.applyAsDouble(0), first + 20 * shown - 10);
        for (int at = 0; at < shown; at++) {
            Mark mark = mark(cells.get(at));
            double y = first + 20 * at;
            double start = x.applyAsDouble(Math.min(mark.value, 0));
            String label = labels.get(at);
            drawing.text("end", left - 4, y, label, 23)
                    .box(
                            style(mark),
                            start,
                            y - 5,
                            x.applyAsDouble(Math.max(mark.value, 0)) - start,
                            10,
                            tip(label, mark))
                    .line(
                            "error",
                            x.applyAsDouble(mark.value - mark.band),
                            y,
                            x.applyAsDouble(mark.value + mark.band),
                            y)
                    .text("end", WIDTH, y, amount(mark.value), 6);
        }
        if (shown < feature.cells()) {
            drawing.text("end", left - 4, first + 20 * shown, "and " + (feature.cells() - shown) + " more", LETTERS);
        }
    }

    /** A value for each axis, or the conditions by name if that is shorter, as where a rule tests one column of many. */
    private String barLabel(int region) {
        String values = wording.step(feature, region);
        String conditions = wording.region(feature, region);
        return conditions.length() < values.length() ? conditions : values;
    }

    /** Under a log link, as a factor. */
    private String amount(double utility) {
        return model.target().link() == Target.Link.LOG
                ? "x" + RoundedNumbers.rounded(Math.min(1e300, StrictMath.exp(utility)), 2)
                : RoundedNumbers.signed(utility, 2);
    }

    private static String style(Mark mark) {
        return mark.value > 0 ? "plus" : "minus";
    }

    private static String tip(String label, Mark mark) {
        return label + ": " + RoundedNumbers.banded(mark.value, mark.band);
    }
}
