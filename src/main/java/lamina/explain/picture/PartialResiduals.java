package lamina.explain.picture;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import lamina.explain.EffectWords;
import lamina.model.Effect;
import lamina.model.Evaluator;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.PlainEvaluator;
import lamina.model.Prediction;
import lamina.model.Target;
import lamina.table.Row;

/** The rows behind each curve: what it would have to add for their predictions to come true, with all else as it is. */
public final class PartialResiduals {
    /** Of more rows than this, every so many is drawn. */
    public static final int MOST_ROWS = 5_000;

    private static final int DOTS_FOR_NUMBERS = 400;

    /** One row says little about a probability, so each dot needs many. */
    private static final int DOTS_FOR_CLASSES = 20;

    private final Model model;
    private final Function<double[], Row> reader;
    private final List<Drawn> curves;
    private final Map<String, List<Point>> points = new HashMap<>();

    /** Neighbouring rows: their mean place on the curve's axis, and their partial residual. */
    public record Dot(double place, double utility) {}

    /** A curve, and the output that its picture shows. */
    private record Drawn(Effect effect, int output) {}

    /** One member of one row. */
    private record Point(double place, double utility, int sign, double weight, double truth, double expected) {}

    public PartialResiduals(Model model) {
        this.model = model;
        reader = Evaluator.reader(model);
        curves = model.effects().stream()
                .filter(effect -> effect.feature().curve() != null)
                .map(effect -> new Drawn(effect, EffectWords.mainOutput(effect)))
                .toList();
    }

    public void add(double[] encoded, Prediction prediction, double truth, double weight) {
        Row cells = Evaluator.cells(model, encoded);
        Row row = reader.apply(encoded);
        Target target = model.target();
        boolean anyNew = model.inputs().stream().anyMatch(input -> input.isNew(cells.value(input.name())));
        for (Drawn drawn : curves) {
            Effect effect = drawn.effect();
            Feature feature = effect.feature();
            int output = drawn.output();
            int label = target.outputs() == 1 ? 1 : output;
            for (Member member : feature.members()) {
                var point = PlainEvaluator.point(member, row);
                if (feature.regionAt(point) == feature.regions().size() - 1
                        && point[0] instanceof Double place
                        && !(anyNew && PlainEvaluator.unknown(model, effect, member, cells))
                        && effect.defined().stream().allMatch(axis -> point[axis] != null)) {
                    double[] shares = feature.shares(point);
                    double utility = IntStream.range(0, shares.length)
                            .mapToDouble(cell -> shares[cell]
                                    * effect.utilities().get(cell).values().get(output))
                            .sum();
                    points.computeIfAbsent(effect.name(), name -> new ArrayList<>())
                            .add(new Point(
                                    place,
                                    utility,
                                    member.sign(),
                                    weight,
                                    target.numeric() ? truth : truth == label ? 1 : 0,
                                    target.numeric()
                                            ? prediction.value()
                                            : prediction.probabilities()[label]));
                }
            }
        }
    }

    /** The dots of each curve, by its effect's name. */
    public Map<String, List<Dot>> dots() {
        Map<String, List<Dot>> dots = new HashMap<>();
        points.forEach((name, all) -> {
            all.sort(Comparator.comparingDouble(Point::place));
            long groups = Math.min(all.size(), model.target().numeric() ? DOTS_FOR_NUMBERS : DOTS_FOR_CLASSES);
            dots.put(
                    name,
                    IntStream.range(0, (int) groups)
                            .mapToObj(group -> dot(all.subList((int) (group * (long) all.size() / groups), (int)
                                    ((group + 1L) * all.size() / groups))))
                            .filter(dot -> Double.isFinite(dot.place()) && Double.isFinite(dot.utility()))
                            .toList());
        });
        return dots;
    }

    /** The curve's mean utility at some rows, and one Newton step from there. */
    private Dot dot(List<Point> group) {
        boolean logged = model.target().link() == Target.Link.LOG;
        double weight = 0;
        double place = 0;
        double utility = 0;
        double miss = 0;
        double curvature = 0;
        for (Point point : group) {
            weight += point.weight();
            place += point.weight() * point.place();
            utility += point.weight() * point.utility();
            miss += point.weight() * point.sign() * (point.truth() - point.expected());
            curvature += point.weight()
                    * (!model.target().numeric()
                            ? point.expected() * (1 - point.expected())
                            : logged ? point.expected() : 1);
        }
        double step = miss / curvature;
        return new Dot(place / weight, utility / weight + (logged ? Math.log1p(Math.max(-0.99, step)) : step));
    }
}
