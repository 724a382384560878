package lamina.export;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.model.Curve;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.Utility;
import lamina.model.wording.NamedParts;
import lamina.model.wording.Wording;
import lamina.table.CsvOutput;
import lamina.table.InputException;
import lamina.table.Names;
import org.jspecify.annotations.Nullable;

/** A model of two classes as a CSV table of points, which add up to a score that stands for the odds. */
public final class Scorecard {
    private static final List<String> HEADER =
            List.of("feature", "definition", "region", "points", "per unit", "from", "rows");

    /** Points are rounded to hundredths, and slopes to so many digits. */
    private static final MathContext SLOPE_DIGITS = new MathContext(7);

    /**
     * A score of {@code points} stands for odds of {@code odds} to 1 on the good class, and each {@code doubling} more double them.
     *
     * @param good the class that a high score favours; null for the commoner
     */
    public record Scaling(
            double points,
            double odds,
            double doubling,
            @Nullable String good) {
        public static final Scaling USUAL = new Scaling(600, 50, 20, null);

        public Scaling {
            if (!(Double.isFinite(points)
                    && odds > 0
                    && Double.isFinite(odds)
                    && doubling > 0
                    && Double.isFinite(doubling))) {
                throw new InputException(
                        "--odds and --double take numbers above 0, and --points a number, as in --points 600 --odds 50 --double 20.");
            }
        }
    }

    private final Model model;
    private final Wording wording;

    /** The points for a unit of the model's sum. */
    private final double factor;

    private final List<List<String>> lines = new ArrayList<>(List.of(HEADER));

    private Scorecard(Model model, double factor) {
        this.model = model;
        this.wording = Wording.nameless(model);
        this.factor = factor;
    }

    /** Throws an {@link InputException} unless the model has two classes. */
    public static String of(Model model, Scaling scale) {
        Target target = model.target();
        List<String> classes = target.classes();
        if (classes.size() != 2) {
            throw new InputException("a scorecard gives the odds between two classes, but " + Names.quote(target.name())
                    + (target.numeric() ? " is numeric" : " has " + classes.size())
                    + ". Export it with --to sql, or read lamina show.");
        }
        String asked = scale.good();
        int good = asked == null
                ? target.baseline().indexOf(Collections.max(target.baseline()))
                : classes.indexOf(target.spelt(asked));
        if (good < 0) {
            throw new InputException("--good: " + Names.quote(String.valueOf(asked)) + " is not a class of "
                    + Names.quote(target.name()) + "; its classes are " + Names.list(classes) + ".");
        }
        double perLogOdds = scale.doubling() / Math.log(2);
        double even = scale.points() - perLogOdds * Math.log(scale.odds());
        Scorecard card = new Scorecard(model, good == 1 ? perLogOdds : -perLogOdds);
        card.lines.add(List.of(
                "base",
                Wording.number(scale.points()) + " points are odds of " + Wording.number(scale.odds()) + " to 1 that "
                        + Wording.text(target.name()) + " is " + Wording.text(classes.get(good)) + ", and each "
                        + Wording.number(scale.doubling()) + " more double them",
                "every row",
                rounded(even + card.factor * model.base().values().get(0)),
                "",
                "",
                Long.toString(model.base().rows())));
        model.effects().forEach(card::add);
        StringWriter text = new StringWriter();
        CsvOutput csv = new CsvOutput(new PrintWriter(text));
        card.lines.forEach(csv::row);
        csv.finish();
        return text.toString();
    }

    private void add(Effect effect) {
        Feature feature = effect.feature();
        Curve curve = feature.curve();
        int first = lines.size();
        for (int region = 0; region < feature.regions().size() - (curve == null ? 0 : 1); region++) {
            Utility utility = effect.utilities().get(region);
            line(effect, wording.region(feature, region), utility.values().get(0), Long.toString(utility.rows()));
        }
        if (curve != null) {
            stretches(effect, curve);
        }
        line(effect, "otherwise", 0, "");
        line(
                effect,
                "a value unlike any in training",
                effect.average().get(0) / feature.members().size(),
                "");
        lines.get(first).set(1, definition(feature));
    }

    /** How a date or a weekday becomes the number that a curve reads. */
    private String numbering(Feature feature) {
        Term axis = feature.members().get(0).axes().get(0);
        if (wording.isTime(axis)) {
            return ", in days since 1970-01-01";
        }
        return axis instanceof Term.Apply apply && apply.op() == Op.WEEKDAY ? ", from 1 for Monday" : "";
    }

    /** With its members and its named parts, so that the card stands alone. */
    private String definition(Feature feature) {
        List<Member> members = feature.specifiers();
        String title = wording.feature(feature);
        String over = feature.curve() == null
                ? ""
                : wording.term(feature.members().get(0).axes().get(0));
        Stream<String> axis = feature.curve() == null || feature.members().size() > 1
                ? Stream.of()
                : Stream.of((over.equals(title) ? "x is its value" : "x = " + over) + numbering(feature));
        Stream<String> each = Stream.of((feature.members().size() > 1
                                ? "points for each member, subtracted for one marked minus"
                                        + (feature.curve() == null ? "" : ", with x its value") + ": "
                                : "members: ")
                        + members.stream().map(wording::member).collect(Collectors.joining(", ")))
                .filter(words -> members.size() > 1 || feature.members().size() > 1);
        return Stream.of(
                        Stream.of(title),
                        axis,
                        each,
                        NamedParts.of(model, wording, feature).stream().map(NamedParts.Part::toString))
                .flatMap(words -> words)
                .collect(Collectors.joining("; "));
    }

    /** Level up to the curve's least place, then straight from one knot to the next, and level again past its greatest. */
    private void stretches(Effect effect, Curve curve) {
        Feature feature = effect.feature();
        int offset = feature.regions().size() - 1;
        DoubleUnaryOperator utility = place -> {
            int line = curve.line(place);
            double along = curve.along(place, line);
            return (1 - along) * effect.utilities().get(offset + line).values().get(0)
                    + along * effect.utilities().get(offset + line + 1).values().get(0);
        };
        List<Double> knots = curve.knots();
        double[] places = knots.stream().mapToDouble(knot -> knot).toArray();
        places[0] = curve.least();
        places[places.length - 1] = curve.greatest();
        String where = feature.regions().get(offset).equals(Region.of(Curve.ANY_NUMBER))
                ? ""
                : wording.region(feature, offset) + ", and ";
        line(effect, where + "x is at most " + Wording.number(places[0]), utility.applyAsDouble(places[0]), "");
        for (int at = 1; at < places.length; at++) {
            double from = knots.get(at - 1);
            double start = utility.applyAsDouble(from);
            line(
                    effect,
                    where + "x is above " + Wording.number(places[at - 1]) + " up to " + Wording.number(places[at]),
                    start,
                    "");
            double slope = factor * (utility.applyAsDouble(knots.get(at)) - start) / (knots.get(at) - from);
            lines.get(lines.size() - 1).set(4, Wording.number(new BigDecimal(slope, SLOPE_DIGITS).doubleValue()));
            lines.get(lines.size() - 1).set(5, Wording.number(from));
        }
        double last = places[places.length - 1];
        line(effect, where + "x is above " + Wording.number(last), utility.applyAsDouble(last), "");
    }

    private void line(Effect effect, String region, double utility, String rows) {
        lines.add(Arrays.asList(effect.name(), "", region, rounded(factor * utility), "", "", rows));
    }

    private static String rounded(double points) {
        return Wording.number(Math.rint(100 * points) / 100 + 0.0);
    }
}
