package lamina.explain.picture;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lamina.explain.CurveWords;
import lamina.explain.signal.ExampleRows;
import lamina.explain.signal.ShapePlot;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.wording.Wording;

/** Chooses the pictures of a model's features. They are SVG, and take their colours from the report's style sheet. */
public final class FeaturePictures {
    /** A table of up to so many regions is its own picture, and needs no plot beside it. */
    public static final int FEW_REGIONS = 12;

    /** An error band reaches so many standard errors each way, and holds the truth about 19 times in 20. */
    public static final double BAND = 2;

    private static final int SMALL_DRAWINGS = 8;

    /** A hundred shapes on a row of each class would make a page of many megabytes. */
    private static final int DRAWN_ON_ROWS = 24;

    private final Model model;
    private final Wording wording;
    private final BoardPlot boards;
    private final ShapePlot shapes;

    public FeaturePictures(Model model) {
        this.model = model;
        this.wording = Wording.in(model);
        this.boards = new BoardPlot(model);
        this.shapes = new ShapePlot(model);
    }

    /** In full size: where it looks, if that can be drawn, and what it adds, if that is a curve or a large table. */
    public List<Picture> of(Effect effect, List<PartialResiduals.Dot> dots) {
        Optional<Picture> plot = CurveWords.of(model, wording, effect)
                .map(curve -> CurvePlot.of(curve, dots))
                .or(() -> effect.feature().regions().size() > FEW_REGIONS
                        ? TablePlot.of(model.target(), wording, effect)
                        : Optional.empty());
        return Stream.concat(places(effect).stream(), plot.stream()).toList();
    }

    /** Its shape on example rows, if it has one and is among the first features. */
    public Optional<Picture> onRows(Effect effect, ExampleRows rows) {
        return model.effects().stream().limit(DRAWN_ON_ROWS).anyMatch(effect::equals)
                ? shapes.onRows(effect.feature(), rows)
                : Optional.empty();
    }

    /** Small enough for a dozen on a screen. Every feature has one. */
    public Picture thumbnail(Effect effect) {
        return places(effect).stream()
                .findFirst()
                .filter(picture -> effect.feature().columns().size() > 1
                        || effect.feature().cells() == 1)
                .map(picture -> new Picture(
                        picture.drawings()
                                .subList(
                                        0,
                                        Math.min(
                                                SMALL_DRAWINGS,
                                                picture.drawings().size())),
                        ""))
                .orElseGet(() -> Thumbnail.of(model, wording, effect));
    }

    /** The pictures of where a feature looks. */
    private List<Picture> places(Effect effect) {
        return shapes.weights(effect.feature()).or(() -> boards.of(wording, effect.feature())).stream()
                .toList();
    }
}
