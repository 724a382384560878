package lamina.model.wording;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.Curve;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Term;
import org.jspecify.annotations.Nullable;

/**
 * Terms, regions and features in plain words, exactly as they are computed. The static methods know nothing of a model;
 * {@link #in} also prints dates as dates, and calls a count by the name of the effect that it counts.
 */
public final class Wording {
    private static final Wording PLAIN =
            new Wording(List.of(), WordingOfTimes.NONE, WholeColumns.NONE, GroupNames.NONE, Map.of(), Map.of());
    private static final int FEW_REGIONS = 3;
    private static final int LONG_AXIS = 24;
    private static final MathContext PLACE_DIGITS = new MathContext(6);

    private final WordingOfMembers many;
    private final Map<Feature, Term> laws;
    private final GroupNames groups;
    private final WordingOfTimes times;
    private final WordingOfTerms terms;
    private final WordingOfRegions regions;

    private Wording(
            List<InputColumn> inputs,
            WordingOfTimes times,
            WholeColumns wholes,
            GroupNames groups,
            Map<Feature, String> names,
            Map<Feature, Term> laws) {
        many = new WordingOfMembers(this, inputs, groups);
        this.times = times;
        this.laws = laws;
        terms = new WordingOfTerms(this, names, times);
        regions = new WordingOfRegions(terms, times, wholes, groups);
        this.groups = groups;
    }

    private static Wording of(Model model, Map<Feature, String> names) {
        Map<Feature, Term> laws = new HashMap<>();
        model.effects().forEach(effect -> PowerLaw.of(model.target(), effect)
                .filter(PowerLaw::exact)
                .ifPresent(law -> laws.put(effect.feature(), law.term())));
        return new Wording(
                model.inputs(),
                WordingOfTimes.of(model),
                new WholeColumns(model.provenance().coverage()),
                new GroupNames(model.provenance().rules().groups()),
                names,
                laws);
    }

    /** The wording for one model's features. */
    public static Wording in(Model model) {
        Map<Feature, String> names = new HashMap<>();
        model.effects().forEach(effect -> names.putIfAbsent(effect.feature(), effect.name()));
        return of(model, names);
    }

    /** The same without the effects' names, which mean nothing beside another model. */
    public static Wording nameless(Model model) {
        return of(model, Map.of());
    }

    public static String of(Term term) {
        return PLAIN.term(term);
    }

    public static String of(Region region, List<Term> axes) {
        return PLAIN.region(region, axes);
    }

    public static String of(Member member) {
        return PLAIN.member(member);
    }

    public static String of(Feature feature) {
        return PLAIN.feature(feature);
    }

    /** The shortest decimal that reads back as this very number. */
    public static String number(double value) {
        BigDecimal decimal = BigDecimal.valueOf(value).stripTrailingZeros();
        return Math.abs(decimal.scale()) > 20 ? decimal.toString() : decimal.toPlainString();
    }

    /** A user's name or value: as it is, or in quotes where it could be taken for part of the sentence. */
    public static String text(String text) {
        boolean plain = !text.isBlank()
                && !text.equals("missing")
                && Stream.of(", ", "; ", " or ", " and ").noneMatch(text::contains);
        return plain ? printable(text) : '"' + printable(text) + '"';
    }

    /** Text with its control characters spelt out, so that it cannot break a line or steer a terminal. */
    public static String printable(String text) {
        StringBuilder out = new StringBuilder();
        text.chars()
                .forEach(c -> out.append(
                        Character.isISOControl(c) ? String.format(Locale.ROOT, "\\x%02x", c) : (Object) (char) c));
        return out.toString();
    }

    /** A quantity such as {@code a / b}, or a statement such as {@code a is x}. */
    public String term(Term term) {
        return terms.term(term);
    }

    /** A region's conditions at these axes, such as {@code age is above 30 and sex is male}. */
    public String region(Region region, List<Term> axes) {
        return regions.at(region, axes);
    }

    /** One of a feature's regions: at its only member, or else for any of its members, such as {@code x, x, x}. */
    public String region(Feature feature, int region) {
        return feature.members().size() == 1
                ? regions.at(
                        feature.regions().get(region), feature.members().get(0).axes())
                : regions.pattern(feature.regions().get(region), feature.members())
                        .text();
    }

    /** A term as a factor of a product: in brackets, unless it is a product itself. */
    public String factor(Term term) {
        return terms.summand(term);
    }

    /** Whether a term is a point in time. */
    public boolean isTime(Term term) {
        return times.isTime(term);
    }

    /** Whether a term is a time, or the difference of two. */
    public boolean inDays(Term term) {
        return times.isTime(term) || times.isDuration(term);
    }

    /** Whether a feature's curve is over a logarithm. It is then told in the units of what that is the logarithm of. */
    public static boolean logarithmic(Feature feature) {
        return feature.members().stream()
                .allMatch(member -> member.axes().get(0) instanceof Term.Apply apply && apply.op() == Op.LOG);
    }

    /** Whether a feature's curve has knots around all that its axis can be, as one from hour 0 to 23 has. */
    public static boolean spans(Feature feature, Curve curve) {
        return feature.members().stream()
                .map(member -> WordingOfValues.of(member.axes().get(0)))
                .allMatch(values -> values.low() >= curve.knots().get(0)
                        && values.high() <= curve.knots().get(curve.knots().size() - 1));
    }

    /** The column of an exposure, whose line is over its logarithm, with 0 read as next to nothing. Nothing for other features. */
    public static Optional<Term> exposure(Feature feature) {
        return feature.curve() != null
                        && logarithmic(feature)
                        && feature.members().get(0).axes().get(0).parts().get(0) instanceof Term.Apply floored
                        && floored.op() == Op.MAX
                        && floored.args().get(0) instanceof Term.Input column
                        && floored.args().get(floored.args().size() - 1) instanceof Term.Constant
                ? Optional.of(column)
                : Optional.empty();
    }

    /** What the first member's curve is over, in the units in which it is told. */
    public static Term over(Feature feature) {
        Term axis = feature.members().get(0).axes().get(0);
        return exposure(feature).orElse(logarithmic(feature) ? axis.parts().get(0) : axis);
    }

    /** A number on the axis of a feature's curve, in the units of {@link #over}. */
    public String place(Feature feature, double number) {
        if (logarithmic(feature)) {
            return number(
                    new BigDecimal(Math.min(Double.MAX_VALUE / 2, StrictMath.exp(number)), PLACE_DIGITS).doubleValue());
        }
        return regions.place(
                feature.members().stream().map(member -> member.axes().get(0)).toList(), number);
    }

    /** The same, for a sentence: a span of time is rounded, and has its unit. */
    public String spokenPlace(Feature feature, double number) {
        return times.isDuration(feature.members().get(0).axes().get(0))
                ? WordingOfTimes.span(number)
                : place(feature, number);
    }

    /** One of a feature's regions, after its title: the one long formula among its axes is not spelt out again. */
    public String briefRegion(Feature feature, int region) {
        List<Term> axes = feature.members().get(0).axes();
        List<Term> formulas = axes.stream()
                .filter(axis -> axis instanceof Term.Apply apply
                        && List.of(Op.ADD, Op.MULTIPLY, Op.DIVIDE).contains(apply.op())
                        && term(axis).length() > LONG_AXIS)
                .toList();
        if (feature.members().size() > 1 || feature.regions().size() == 1 || formulas.size() != 1) {
            return region(feature, region);
        }
        return regions.at(
                feature.regions().get(region),
                axes.stream()
                        .map(axis -> formulas.contains(axis) ? new Term.Named(alias((Term.Apply) axis), axis) : axis)
                        .toList());
    }

    private static String alias(Term.Apply formula) {
        return formula.op() == Op.ADD ? "the sum" : formula.op() == Op.MULTIPLY ? "the product" : "the ratio";
    }

    /** One of a feature's {@link Feature#cells}: a region, or a knot such as {@code age = 30}. */
    public String cell(Feature feature, int cell) {
        Curve curve = feature.curve();
        int knot = cell - (feature.regions().size() - 1);
        return curve == null || knot < 0
                ? region(feature, cell)
                : (feature.members().size() == 1 ? term(over(feature)) + " = " : "at ")
                        + place(feature, curve.knots().get(knot));
    }

    /** A region of a feature that is a table over one term, without repeating the term: {@code 2 to 4}. */
    public String step(Feature feature, int region) {
        return regions.pattern(feature.regions().get(region), feature.members()).text();
    }

    /** A value of a term: a text, a number, a date, true, false or missing. */
    public String value(Term term, @Nullable Object value) {
        return value instanceof Double number
                ? regions.value(term, number)
                : value == null ? "missing" : text(value.toString());
    }

    /** A member's axes, with its sign if that is negative. */
    public String member(Member member) {
        boolean sum =
                member.axes().size() == 1 && member.axes().get(0) instanceof Term.Apply apply && apply.op() == Op.ADD;
        String axes = terms.tuple(member.axes());
        return member.sign() > 0 ? axes : sum ? "minus (" + axes + ")" : "minus " + axes;
    }

    /** A feature's definition. "These" in it are the feature's {@link Feature#specifiers}. */
    public String feature(Feature feature) {
        if (feature.curve() != null) {
            return exposure(feature)
                    .map(column -> term(column) + ", the exposure")
                    .orElseGet(() -> curve(feature));
        }
        int size = feature.regions().size();
        if (feature.members().size() != 1) {
            return WordingOfSides.of(feature)
                    .map(sides -> many.shared(new Feature(feature.regions(), sides.plus())) + sides.against())
                    .orElseGet(() -> many.shared(feature));
        }
        Member member = feature.members().get(0);
        String sign = member.sign() < 0 ? "minus: " : "";
        if (size == 1) {
            return sign + region(feature, 0);
        }
        if (member.axes().size() == 1 && member.axes().get(0) instanceof Term.Count count) {
            return sign
                    + (terms.named(count) || count.of().members().size() == 1
                            ? term(count)
                            : many.counted(count.of(), count.region()));
        }
        List<String> axes = member.axes().stream()
                .map(axis -> axis instanceof Term.Pooled && member.axes().size() == 1
                        ? term(axis)
                        : terms.operand(axis instanceof Term.Rank rank ? rank.of() : axis))
                .toList();
        boolean compared = axes.size() == 2
                && feature.regions().stream()
                        .flatMap(region -> region.conditions().stream())
                        .allMatch(test -> test.axes().size() == 2);
        return sign
                + (axes.size() == 1
                        ? axes.get(0)
                        : compared ? String.join(" compared with ", axes) : "combinations of " + listed(axes));
    }

    static String listed(List<String> items) {
        int last = items.size() - 1;
        return (last == 0 ? "" : String.join(", ", items.subList(0, last)) + " and ") + items.get(last);
    }

    /** What the curve is over, and where it counts if that is not everywhere. */
    private String curve(Feature feature) {
        List<Member> members = feature.members();
        Region last = feature.regions().get(feature.regions().size() - 1);
        Region gate = new Region(last.conditions().stream()
                .filter(test -> !test.equals(Curve.ANY_NUMBER))
                .toList());
        String over = members.size() > 1
                ? many.curve(feature)
                : (members.get(0).sign() < 0 ? "minus: " : "") + quantity(laws.getOrDefault(feature, over(feature)));
        return gate.conditions().isEmpty() ? over : over + ", where " + region(new Feature(List.of(gate), members), 0);
    }

    private String quantity(Term term) {
        return times.isDuration(term)
                ? "the time from " + term(term.parts().get(1)) + " to "
                        + term(term.parts().get(0))
                : term(term)
                        + groups.ofColumns(term.columns())
                                .filter(name -> term instanceof Term.Apply)
                                .map(name -> ", over all of " + name)
                                .orElse("");
    }

    /** The number of a feature's members in one region, where the members are called by this noun. */
    String tally(Feature feature, int region, String noun) {
        return "number of " + noun + " " + clause(feature, region);
    }

    /** What a member must be to fall in a region: {@code that are x, x, x}. */
    String clause(Feature feature, int region) {
        return regions.pattern(feature.regions().get(region), feature.members()).clause() + unless(feature, region);
    }

    /** The earlier regions that take some of a region's points from it, or nothing if none does. */
    public String unless(Feature feature, int region) {
        List<String> earlier = IntStream.range(0, region)
                .filter(before -> !feature.regions()
                        .get(before)
                        .excludes(feature.regions().get(region)))
                .mapToObj(before -> region(feature, before))
                .toList();
        return earlier.isEmpty()
                ? ""
                : earlier.size() > FEW_REGIONS
                        ? " (unless in an earlier region)"
                        : " (unless " + String.join("; or ", earlier) + ")";
    }

    /** How many members there are, and of what kind: {@code 8 triples}. */
    public static String noun(List<Member> members) {
        List<Term> axes = members.stream().flatMap(m -> m.axes().stream()).toList();
        int arity = members.isEmpty() ? 0 : members.get(0).axes().size();
        String kind =
                switch (arity) {
                    case 1 ->
                        axes.stream().allMatch(axis -> WordingOfTerms.unswapped(axis) instanceof Term.Input)
                                ? "columns"
                                : axes.stream().allMatch(WordingOfValues::truth) ? "conditions" : "values";
                    case 2 -> "pairs";
                    case 3 -> "triples";
                    default -> "sets of " + arity;
                };
        long negative = members.stream().filter(member -> member.sign() < 0).count();
        return members.size() + " " + kind + (negative == 0 ? "" : " (" + negative + " counted as minus one)");
    }
}
