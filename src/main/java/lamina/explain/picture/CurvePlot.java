package lamina.explain.picture;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lamina.explain.CurveWords;
import lamina.explain.EffectWords;
import lamina.explain.ModelWords;
import lamina.explain.picture.PartialResiduals.Dot;
import lamina.model.Curve;
import lamina.model.Feature;
import lamina.model.Target;
import lamina.model.Utility;
import lamina.model.wording.Wording;
import lamina.table.Names;

/** A curve as a line, over any rows that were given, and above a bar for the training rows at each knot. */
public final class CurvePlot {
    private static final double LEFT = 70;
    private static final double TOP = 14;
    private static final double WIDTH = 720;
    private static final double HEIGHT = 210;
    private static final double BARS = 26;
    private static final double LABEL_ROOM = 22;
    private static final int LETTERS = 20;

    /** How far the picture goes past each end, as a share of the curve's length. */
    private static final double MARGIN = 0.08;

    /** This share of the dots may lie off each side, so that a few cannot flatten the line. */
    private static final double STRAY = 0.02;

    private final CurveWords words;
    private final Curve curve;
    private final List<Dot> dots;
    private final int last;
    private final double from;
    private final double to;
    private final DoubleSummaryStatistics range;

    private CurvePlot(CurveWords words, List<Dot> dots) {
        this.words = words;
        this.curve = words.curve();
        this.dots = dots;
        last = curve.knots().size() - 1;
        double margin = MARGIN * (curve.knots().get(last) - curve.knots().get(0));
        double[] places = usual(dots.stream().mapToDouble(Dot::place)).toArray();
        from = DoubleStream.of(places).reduce(curve.knots().get(0), Math::min) - margin;
        to = DoubleStream.of(places).reduce(curve.knots().get(last), Math::max) + margin;
        range = DoubleStream.concat(
                        DoubleStream.concat(
                                        DoubleStream.of(from, to),
                                        curve.knots().stream().mapToDouble(knot -> knot))
                                .map(this::utility),
                        DoubleStream.concat(usual(dots.stream().mapToDouble(Dot::utility)), edges()))
                .summaryStatistics();
    }

    public static Picture of(CurveWords words, List<Dot> dots) {
        Target target = words.model().target();
        Feature feature = words.effect().feature();
        String output = ModelWords.headings(target).get(EffectWords.mainOutput(words.effect()));
        return new Picture(
                List.of(new CurvePlot(words, dots).draw()),
                (words.multiplies() ? "The factor that it gives " : "What it adds for ") + output + ", along "
                        + (feature.members().size() > 1
                                ? "each member"
                                : words.wording().term(Wording.over(feature)))
                        + (Wording.logarithmic(feature) ? " on a logarithmic scale. " : ". ") + words.rule()
                        + (words.effect().utilities().get(0).errors() == null
                                ? ""
                                : " The band reaches two standard errors each way.")
                        + " The bars are the training rows at each knot."
                        + (dots.isEmpty()
                                ? ""
                                : " The dots are the given rows, alone or with their neighbours, at the height that"
                                        + " would make their predictions right; those off the picture stand at its edge."));
    }

    /** The corners of a band: along its upper side, which is 1, and back along its lower, which is -1. */
    static List<double[]> outline(int points, IntToDoubleFunction x, ToDoubleBiFunction<Integer, Integer> y) {
        return IntStream.range(0, 2 * points)
                .mapToObj(corner -> {
                    int at = corner < points ? corner : 2 * points - 1 - corner;
                    return new double[] {x.applyAsDouble(at), y.applyAsDouble(at, corner < points ? 1 : -1)};
                })
                .toList();
    }

    private double band(int knot) {
        return FeaturePictures.BAND * cell(knot).error(EffectWords.mainOutput(words.effect()));
    }

    /** The band's edges, as far as they leave the line half of the picture. */
    private DoubleStream edges() {
        DoubleSummaryStatistics line =
                IntStream.rangeClosed(0, last).mapToDouble(words::utility).summaryStatistics();
        double room = (line.getMax() - line.getMin()) / 2;
        return IntStream.rangeClosed(0, last).boxed().flatMapToDouble(knot -> DoubleStream.of(-1, 1)
                .map(side -> words.utility(knot) + side * Math.min(room, band(knot))));
    }

    private DoubleStream usual(DoubleStream values) {
        long stray = Math.round(Math.ceil(STRAY * dots.size() - 0.1));
        return values.sorted().skip(stray).limit(dots.size() - 2 * stray);
    }

    private double utility(double place) {
        int line = curve.line(place);
        double along = curve.along(place, line);
        return (1 - along) * words.utility(line) + along * words.utility(line + 1);
    }

    private double across(double place) {
        return LEFT + WIDTH * Math.max(0, Math.min(1, (place - from) / (to - from)));
    }

    private double down(double utility) {
        double span = range.getMax() - range.getMin();
        return TOP + HEIGHT * (span > 0 ? Math.max(0, Math.min(1, (range.getMax() - utility) / span)) : 0.5);
    }

    private String draw() {
        double floor = TOP + HEIGHT + 12 + BARS;
        int letters = IntStream.rangeClosed(0, last)
                .map(knot -> words.knot(knot).length())
                .max()
                .orElseThrow();
        SvgDrawing drawing = new SvgDrawing(
                LEFT + WIDTH + 10,
                floor + 22 + 4.5 * Math.min(LETTERS, letters),
                words.wording().feature(words.effect().feature()));
        for (double tick : new double[] {range.getMax(), 0, range.getMin()}) {
            boolean inside = range.getMin() <= 0 && range.getMax() >= 0;
            if (tick == 0 ? inside : !inside || Math.abs(down(tick) - down(0)) > 12) {
                drawing.line(tick == 0 ? "axis" : "guide", LEFT, down(tick), LEFT + WIDTH, down(tick))
                        .text("end", LEFT - 6, down(tick), words.amount(tick), 10);
            }
        }
        drawing.area(
                "band",
                outline(
                        last + 1,
                        knot -> across(curve.knots().get(knot)),
                        (knot, side) -> down(words.utility(knot) + side * band(knot))));
        dots.forEach(dot ->
                drawing.dot("row", across(dot.place()), down(dot.utility()), dots.size() > 50 ? 2.2 : 4, "given rows"));
        segment(drawing, "curve beyond", from, curve.knots().get(0));
        segment(drawing, "curve beyond", curve.knots().get(last), to);
        IntStream.range(0, last)
                .forEach(knot -> segment(
                        drawing, "curve", curve.knots().get(knot), curve.knots().get(knot + 1)));
        knots(drawing, floor);
        return drawing.line("axis", LEFT, floor, LEFT + WIDTH, floor)
                .text("end", LEFT - 6, floor - BARS / 2, "rows", 10)
                .toString();
    }

    private void segment(SvgDrawing drawing, String style, double start, double end) {
        drawing.line(style, across(start), down(utility(start)), across(end), down(utility(end)));
    }

    private void knots(SvgDrawing drawing, double floor) {
        long most = IntStream.rangeClosed(0, last).mapToLong(this::rows).reduce(1, Math::max);
        double labelled = Double.NEGATIVE_INFINITY;
        for (int knot = 0; knot <= last; knot++) {
            double x = across(curve.knots().get(knot));
            double height = BARS * rows(knot) / most;
            String tip =
                    words.knot(knot) + ": " + words.amount(words.utility(knot)) + ", " + Names.count(rows(knot), "row");
            drawing.dot("plus", x, down(words.utility(knot)), 3.5, tip)
                    .box("cell", x - 4, floor - height, 8, height, tip);
            if (x - labelled >= LABEL_ROOM) {
                drawing.slanted(x, floor + 8, words.knot(knot), LETTERS);
                labelled = x;
            }
        }
    }

    private long rows(int knot) {
        return cell(knot).rows();
    }

    private Utility cell(int knot) {
        return words.effect().utilities().get(words.effect().feature().regions().size() - 1 + knot);
    }
}
