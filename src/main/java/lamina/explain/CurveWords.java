package lamina.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.model.Curve;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.provenance.Coverage;
import lamina.model.wording.PowerLaw;
import lamina.model.wording.Wording;
import lamina.table.Names;

/** What an effect's curve does, in words. With many classes, they are about the class that it moves most. */
public record CurveWords(Model model, Wording wording, Effect effect, Curve curve) {
    private static final int LISTED_KNOTS = 6;
    private static final int LISTED_TURNS = 6;

    /** A knot with fewer rows than this nearest to it, and under a hundredth of all, is quoted with their number. */
    private static final int FEW_ROWS = 20;

    public static Optional<CurveWords> of(Model model, Wording wording, Effect effect) {
        return Optional.ofNullable(effect.feature().curve())
                .map(curve -> new CurveWords(model, wording, effect, curve));
    }

    /** The whole model as one equation, if it is one straight line and nothing else. */
    Optional<String> equation() {
        Feature feature = effect.feature();
        Target target = model.target();
        if (model.effects().size() > 1
                || !target.numeric()
                || last() > 1
                || !feature.regions().equals(List.of(Region.of(Curve.ANY_NUMBER)))
                || feature.members().size() > 1
                || feature.members().get(0).sign() < 0
                || wording.inDays(Wording.over(feature))) {
            return Optional.empty();
        }
        double intercept = model.base().values().get(0)
                + utility(0)
                - slope() * curve.knots().get(0);
        String line = RoundedNumbers.rounded(slope(), 6) + " * "
                + wording.factor(feature.members().get(0).axes().get(0))
                + (intercept == 0
                        ? ""
                        : (intercept < 0 ? " - " : " + ") + RoundedNumbers.rounded(Math.abs(intercept), 6));
        double constant = StrictMath.exp(intercept);
        String right = PowerLaw.of(target, effect)
                .filter(law -> constant > 0 && Double.isFinite(constant))
                .map(law -> wording.factor(law.term()))
                .map(product -> RoundedNumbers.rounded(constant, 4)
                        + (product.startsWith("1 / ") ? product.substring(1) : " * " + product))
                .orElse(
                        switch (target.link()) {
                            case IDENTITY -> line;
                            case LOG -> "exp(" + line + ")";
                            case NOT_NEGATIVE -> "max(0, " + line + ")";
                        });
        return Optional.of(Wording.text(target.name()) + " = " + right);
    }

    /** Its shape, and then each end at which it levels off among the training rows. */
    List<String> gist() {
        List<String> phrases = shape();
        Coverage seen = Wording.over(effect.feature()).unguarded() instanceof Term.Input input
                        && !Wording.logarithmic(effect.feature())
                ? model.provenance().coverage().get(input.column())
                : null;
        boolean unknown = (seen == null || !seen.numeric())
                && last() == 1
                && !(Wording.over(effect.feature()) instanceof Term.Pooled);
        double margin = (curve.knots().get(last()) - curve.knots().get(0)) / 100;
        boolean below = !curve.runsBelow()
                && ((seen != null && seen.numeric())
                        ? seen.least() < curve.knots().get(0) - margin
                        : unknown);
        boolean above = !curve.runsAbove()
                && ((seen != null && seen.numeric())
                        ? seen.greatest() > curve.knots().get(last()) + margin
                        : unknown);
        if ((below || above) && !Wording.spans(effect.feature(), curve)) {
            phrases.add("level" + (below ? " below " + spoken(0) : "") + (below && above ? " and" : "")
                    + (above ? " above " + spoken(last()) : ""));
        }
        return phrases;
    }

    private List<String> shape() {
        List<String> phrases = new ArrayList<>(last() == 1 ? List.of(equation().orElseGet(this::line)) : bends());
        if (model.target().outputs() > 1) {
            phrases.set(
                    0,
                    "for " + PredictionWords.label(model.target(), EffectWords.mainOutput(effect)) + ", "
                            + phrases.get(0));
        }
        return phrases;
    }

    /** Its shape, and then its ends if a value can lie past them. */
    public List<String> phrases() {
        List<String> phrases = shape();
        if (Wording.spans(effect.feature(), curve)
                || Wording.exposure(effect.feature()).isPresent()) {
            return phrases;
        }
        String ends = " " + knot(0) + " and above " + knot(last());
        phrases.add(
                curve.runsBelow() == curve.runsAbove()
                        ? (curve.runsBelow() ? "goes on below" : "level below") + ends
                        : (curve.runsBelow() ? "goes on below " : "level below ")
                                + knot(0)
                                + (curve.runsAbove() ? ", and goes on above " : ", and level above ")
                                + knot(last()));
        return phrases;
    }

    private String line() {
        Feature feature = effect.feature();
        Term over = Wording.over(feature);
        Optional<PowerLaw> law = PowerLaw.of(model.target(), effect);
        if (law.isPresent()) {
            return (Wording.exposure(feature).isPresent() ? "the prediction is " : "") + "in proportion to "
                    + wording.term(law.get().term());
        } else if (Wording.logarithmic(feature)) {
            return change(slope() * Math.log(2)) + " for each doubling";
        }
        double span = curve.knots().get(1) - curve.knots().get(0);
        boolean days = wording.inDays(over);
        if (days && span < 2) {
            return span < 0.1
                    ? change(slope() / 24 / 60) + " for each minute"
                    : change(slope() / 24) + " for each hour";
        }
        double step = span > 1 && span < 1000 ? 1 : Math.pow(10, Math.floor(Math.log10(span)) - 1);
        boolean product = over instanceof Term.Apply apply
                && List.of(Op.MULTIPLY, Op.DIVIDE, Op.POWER, Op.SQRT).contains(apply.op());
        return (product && !multiplies() && feature.members().size() == 1
                        ? "in proportion to " + wording.term(over) + ": "
                        : "")
                + change(slope() * step) + " for each "
                + (days
                        ? step == 1 ? "day" : RoundedNumbers.rounded(step, 1) + " days"
                        : RoundedNumbers.rounded(step, 1) + " more");
    }

    /** Every knot if they are few; else the ends, with every peak and trough between them that stands out. */
    private List<String> bends() {
        double[] utilities =
                IntStream.rangeClosed(0, last()).mapToDouble(this::utility).toArray();
        Turns turns = Turns.of(utilities, Turns.STANDS_OUT);
        Turns finer = Turns.of(utilities, Turns.SHOWS);
        int highest = EffectWords.greatest(last() + 1, this::utility);
        int lowest = EffectWords.greatest(last() + 1, knot -> -utility(knot));
        if (last() >= LISTED_KNOTS && turns.count() > LISTED_TURNS) {
            return List.of(
                    turns.shape() + ", " + turns.count() + " times",
                    "highest " + point(highest),
                    "lowest " + point(lowest));
        }
        List<String> points = IntStream.rangeClosed(0, last())
                .filter(knot -> last() < LISTED_KNOTS
                        || List.of(0, last(), highest, lowest).contains(knot)
                        || (finer.count() > LISTED_TURNS ? turns : finer)
                                .places()
                                .contains(knot))
                .mapToObj(this::point)
                .collect(Collectors.toCollection(ArrayList::new));
        if (points.size() == 2) {
            return List.of(turns.shape() + " from " + points.get(0) + " to " + points.get(1) + ", along a curve");
        }
        points.set(0, turns.shape() + ": " + points.get(0));
        return points;
    }

    /** How to read a table of its knots. */
    public String rule() {
        return "Between knots it runs straight" + (Wording.logarithmic(effect.feature()) ? " in the logarithm." : ".")
                + (curve.runsBelow() || curve.runsAbove()
                        ? " It goes on for " + Wording.number(Curve.REACH) + " times the distance from first to last."
                        : "");
    }

    /** Where a number on its axis lies. */
    String position(double number) {
        boolean below = number < curve.knots().get(0);
        if (below || number > curve.knots().get(last())) {
            return (below ? "below the first knot, " + knot(0) : "above the last knot, " + knot(last()))
                    + (number >= curve.least() && number <= curve.greatest()
                            ? ", where the line goes on"
                            : ", where the value at "
                                    + wording.place(effect.feature(), below ? curve.least() : curve.greatest())
                                    + " holds");
        }
        int line = curve.line(number);
        return "on the line from " + knot(line) + " to " + knot(line + 1);
    }

    /** A utility: under a log link, as the factor that it multiplies the prediction by. */
    public String amount(double utility) {
        return RoundedNumbers.amount(model.target(), utility);
    }

    private String change(double utility) {
        return multiplies()
                ? RoundedNumbers.signed(100 * (RoundedNumbers.factor(utility) - 1), 3) + "%"
                : RoundedNumbers.signed(utility, 3);
    }

    private String point(int knot) {
        long rows = effect.utilities()
                .get(effect.feature().regions().size() - 1 + knot)
                .rows();
        boolean thin = rows < FEW_ROWS && rows < model.base().rows() / 100.0;
        return amount(utility(knot)) + " at " + spoken(knot) + (thin ? " (" + Names.count(rows, "row") + ")" : "");
    }

    private String spoken(int knot) {
        return wording.spokenPlace(effect.feature(), curve.knots().get(knot));
    }

    public String knot(int knot) {
        return wording.place(effect.feature(), curve.knots().get(knot));
    }

    public double utility(int knot) {
        return effect.utilities()
                .get(effect.feature().regions().size() - 1 + knot)
                .values()
                .get(EffectWords.mainOutput(effect));
    }

    public boolean multiplies() {
        return model.target().link() == Target.Link.LOG;
    }

    private double slope() {
        return (utility(1) - utility(0)) / (curve.knots().get(1) - curve.knots().get(0));
    }

    private int last() {
        return curve.knots().size() - 1;
    }
}
