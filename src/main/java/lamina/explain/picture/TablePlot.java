package lamina.explain.picture;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import lamina.explain.EffectWords;
import lamina.explain.ModelWords;
import lamina.explain.RoundedNumbers;
import lamina.model.AxisBand;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.wording.Wording;
import org.jspecify.annotations.Nullable;

/** A large table over one or two axes as a picture. Each mark shows the region that the feature itself finds there. */
public final class TablePlot {
    private static final int MOST_BARS = 300;
    private static final int MOST_CELLS = 40;
    private static final int LETTERS = 22;
    private static final double WIDTH = 700;
    private static final double HEIGHT = 150;
    private static final double MARGIN = 150;
    private static final double LABEL_ROOM = 22;

    private final Wording wording;
    private final Effect effect;
    private final Feature feature;
    private final int output;
    private final double largest;

    /** A band of an axis: one of its values, and all of them in words. */
    private record Tick(@Nullable Object value, String label) {}

    private TablePlot(Wording wording, Effect effect) {
        this.wording = wording;
        this.effect = effect;
        this.feature = effect.feature();
        this.output = EffectWords.mainOutput(effect);
        this.largest = effect.utilities().stream()
                .mapToDouble(utility -> Math.abs(utility.values().get(output)))
                .reduce(Double.MIN_NORMAL, Math::max);
    }

    /** Nothing for a table that has more axes, relates them, or is too fine to draw. */
    public static Optional<Picture> of(Target target, Wording wording, Effect effect) {
        TablePlot plot = new TablePlot(wording, effect);
        List<Term> axes = effect.feature().members().get(0).axes();
        if (axes.isEmpty()
                || axes.size() > 2
                || !AxisBand.divide(effect.feature())
                || IntStream.range(0, axes.size())
                        .anyMatch(axis -> plot.bands(axis).isEmpty())) {
            return Optional.empty();
        }
        String adds = "What it adds"
                + (target.numeric() ? "" : " for " + ModelWords.outputs(target).get(plot.output));
        List<Tick> across = plot.bands(0);
        if (axes.size() == 1) {
            return across.size() > MOST_BARS
                    ? Optional.empty()
                    : Optional.of(new Picture(
                            List.of(plot.bars(across)),
                            adds + ", one bar for each step of its table."
                                    + (effect.utilities().get(0).errors() == null
                                            ? ""
                                            : " The lines reach two standard errors each way.")));
        }
        List<Tick> down = plot.bands(1);
        boolean shared = effect.feature().members().size() > 1;
        return Math.max(across.size(), down.size()) > MOST_CELLS
                ? Optional.empty()
                : Optional.of(new Picture(
                        List.of(plot.grid(across, down)),
                        adds + ", with " + (shared ? "a member's 1st" : wording.term(axes.get(0))) + " across and "
                                + (shared ? "its 2nd" : wording.term(axes.get(1)))
                                + " down. Filled dots add and hollow ones subtract, by their area; the largest is "
                                + RoundedNumbers.rounded(plot.largest, 2) + "."));
    }

    private List<Tick> bands(int axis) {
        return AxisBand.of(feature, axis).stream()
                .map(band -> new Tick(band.sample(), label(wording, feature, axis, band)))
                .toList();
    }

    /** A band of one of a feature's axes, in few words. */
    static String label(Wording wording, Feature feature, int axis, AxisBand band) {
        List<Member> members = feature.members().stream()
                .map(member -> Member.of(member.axes().get(axis)))
                .toList();
        return wording.step(new Feature(List.of(Region.of(band.test())), members), 0)
                .replaceFirst("^(?:above|after) (.*) up to ", "$1 to ");
    }

    private double band(@Nullable Object... point) {
        int region = feature.regionAt(point);
        return region == Feature.NO_REGION
                ? 0
                : FeaturePictures.BAND * effect.utilities().get(region).error(output);
    }

    private double utility(@Nullable Object... point) {
        int region = feature.regionAt(point);
        return region == Feature.NO_REGION
                ? 0
                : effect.utilities().get(region).values().get(output);
    }

    private String bars(List<Tick> bands) {
        double[] values = bands.stream()
                .mapToDouble(band -> utility(new Object[] {band.value()}))
                .toArray();
        double top = Arrays.stream(values).reduce(0, Math::max);
        double bottom = Arrays.stream(values).reduce(0, Math::min);
        DoubleUnaryOperator y = value -> 10 + HEIGHT * (top - value) / Math.max(top - bottom, Double.MIN_NORMAL);
        double step = Math.min(60, WIDTH / bands.size());
        double left = 100;
        SvgDrawing drawing =
                new SvgDrawing(left + WIDTH + 10, HEIGHT + 20 + labelHeight(bands), wording.feature(feature));
        for (double tick : new double[] {top, 0, bottom}) {
            double at = y.applyAsDouble(tick);
            if (tick == 0 || Math.abs(at - y.applyAsDouble(0)) > 12) {
                drawing.line(tick == 0 ? "axis" : "guide", left, at, left + step * bands.size(), at)
                        .text("end", left - 6, at, RoundedNumbers.signed(tick, 2), 12);
            }
        }
        for (int at = 0; at < values.length; at++) {
            double band = band(new Object[] {bands.get(at).value()});
            double from = y.applyAsDouble(Math.max(values[at], 0));
            double to = y.applyAsDouble(Math.min(values[at], 0));
            drawing.box(
                    values[at] > 0 ? "plus" : "minus",
                    left + (at + 0.15) * step,
                    from,
                    0.7 * step,
                    to - from,
                    bands.get(at).label() + ": " + RoundedNumbers.banded(values[at], band));
            if (band > 0) {
                double middle = left + (at + 0.5) * step;
                drawing.line(
                        "error",
                        middle,
                        Math.max(0, y.applyAsDouble(values[at] + band)),
                        middle,
                        Math.min(HEIGHT + 16, y.applyAsDouble(values[at] - band)));
            }
        }
        return labels(drawing, bands, left, step, HEIGHT + 18).toString();
    }

    private String grid(List<Tick> across, List<Tick> down) {
        double step = Math.min(30, WIDTH / across.size());
        double height = Math.min(step, Math.max(14, 2 * HEIGHT / down.size()));
        SvgDrawing drawing = new SvgDrawing(
                MARGIN + step * across.size() + 10,
                height * down.size() + 10 + labelHeight(across),
                wording.feature(feature));
        for (int row = 0; row < down.size(); row++) {
            double y = (row + 0.5) * height;
            drawing.line("guide", MARGIN, y, MARGIN + step * across.size(), y)
                    .text("end", MARGIN - 6, y, down.get(row).label(), LETTERS);
            for (int column = 0; column < across.size(); column++) {
                double value = utility(across.get(column).value(), down.get(row).value());
                drawing.dot(
                        value > 0 ? "plus" : "minus",
                        MARGIN + (column + 0.5) * step,
                        y,
                        0.46 * height * Math.sqrt(Math.abs(value) / largest),
                        RoundedNumbers.banded(
                                value,
                                band(across.get(column).value(), down.get(row).value())));
            }
        }
        return labels(drawing, across, MARGIN, step, height * down.size() + 8).toString();
    }

    private static double labelHeight(List<Tick> bands) {
        return 12
                + 4.5
                        * Math.min(
                                LETTERS,
                                bands.stream()
                                        .mapToInt(band -> band.label().length())
                                        .max()
                                        .orElse(0));
    }

    private static SvgDrawing labels(SvgDrawing drawing, List<Tick> bands, double left, double step, double y) {
        int every = (int) Math.ceil(LABEL_ROOM / step);
        for (int at = 0; at < bands.size(); at++) {
            if (at == bands.size() - 1 || (at % every == 0 && at + every < bands.size())) {
                drawing.slanted(left + (at + 0.5) * step, y, bands.get(at).label(), LETTERS);
            }
        }
        return drawing;
    }
}
