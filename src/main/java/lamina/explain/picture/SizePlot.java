package lamina.explain.picture;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import lamina.model.Model;
import lamina.model.provenance.Estimate;
import lamina.model.provenance.SizeScore;
import lamina.table.Names;

/** The score on held-out rows against the number of features. */
public final class SizePlot {
    private static final double WIDTH = 420;
    private static final double HEIGHT = 180;
    private static final double LEFT = 64;
    private static final double TOP = 26;

    private SizePlot() {}

    /** Nothing for a model that has no such scores. */
    public static Optional<Picture> of(Model model) {
        Estimate estimate = model.provenance().estimate();
        List<SizeScore> sizes = estimate == null ? null : estimate.sizes();
        if (sizes == null || sizes.size() < 2) {
            return Optional.empty();
        }
        SizeScore all = sizes.get(sizes.size() - 1);
        SizeScore enough = sizes.stream()
                .filter(size -> size.score() >= all.score() - all.error())
                .findFirst()
                .orElse(all);
        return Optional.of(new Picture(
                List.of(draw(sizes)),
                "The score on held-out rows when only the features that would be missed most are kept and fitted again,"
                        + " with no corrections. Each bar is one standard error either way. "
                        + (enough.equals(all)
                                ? "No shorter model comes within one standard error of the whole."
                                : "With " + Names.count(enough.features(), "feature")
                                        + " it is within one standard error of the whole: learn with --max-features "
                                        + enough.features() + " for such a model.")));
    }

    private static String draw(List<SizeScore> sizes) {
        DoubleSummaryStatistics range = sizes.stream()
                .flatMapToDouble(size -> DoubleStream.of(size.score() - size.error(), size.score() + size.error()))
                .summaryStatistics();
        double low = range.getMin();
        double high = Math.min(1, range.getMax());
        DoubleUnaryOperator up =
                score -> TOP + HEIGHT * (high > low ? (high - Math.min(high, score)) / (high - low) : 0.5);
        double most = Math.log(sizes.get(sizes.size() - 1).features());
        DoubleUnaryOperator across = features -> LEFT + 12 + (WIDTH - 24) * Math.log(features) / most;
        String measure = sizes.get(0).measure();
        DoubleFunction<String> label = score -> measure.equals("accuracy")
                ? String.format(Locale.ROOT, "%.1f%%", 100 * score)
                : String.format(Locale.ROOT, "%.3f", score);
        SvgDrawing drawing = new SvgDrawing(
                LEFT + WIDTH + 12, TOP + HEIGHT + 48, "The " + measure + " against the number of features");
        for (double tick : new double[] {low, (low + high) / 2, high}) {
            double y = up.applyAsDouble(tick);
            drawing.line("guide", LEFT, y, LEFT + WIDTH, y).text("end", LEFT - 8, y, label.apply(tick), 7);
        }
        drawing.text("end", LEFT - 4, 7, measure, 9).text("middle", LEFT + WIDTH / 2, TOP + HEIGHT + 38, "features", 9);
        for (int at = 0; at < sizes.size(); at++) {
            SizeScore size = sizes.get(at);
            SizeScore next = sizes.get(Math.min(at + 1, sizes.size() - 1));
            double x = across.applyAsDouble(size.features());
            double nextX = across.applyAsDouble(next.features());
            double y = up.applyAsDouble(size.score());
            drawing.line("axis", x, y, nextX, up.applyAsDouble(next.score()))
                    .line(
                            "axis",
                            x,
                            up.applyAsDouble(size.score() - size.error()),
                            x,
                            up.applyAsDouble(size.score() + size.error()))
                    .dot("plus", x, y, 4, Names.count(size.features(), "feature") + ": " + label.apply(size.score()));
            if (next.equals(size) || nextX - x > 20) {
                drawing.text("middle", x, TOP + HEIGHT + 18, Integer.toString(size.features()), 5);
            }
        }
        return drawing.toString();
    }
}
