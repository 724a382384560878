package lamina.explain;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.model.Effect;
import lamina.model.Evaluator;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.PlainEvaluator;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.wording.Wording;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.Row;

/** The features that push a row furthest from the average training row in one direction, in words. Corrections are never named. */
public final class Reasons {
    /** A part so much smaller than the feature's largest utility is only rounding. */
    private static final double ROUNDING = 1e-9;

    private final Model model;
    private final Function<double[], Row> reader;
    private final Wording wording;

    /** What a unit of each output's sum counts towards the direction. */
    private final double[] direction;

    private final int[] features;
    private final double[] least;
    private final String[] titles;

    /** The same few words come up in row after row. */
    private final Map<List<Integer>, String> regions = new ConcurrentHashMap<>();

    private final Map<Term, String> terms = new ConcurrentHashMap<>();

    /**
     * @param towards a class, spelt as in the model; for a numeric target, {@code high} or {@code low}
     */
    public Reasons(Model model, String towards) {
        this.model = model;
        reader = Evaluator.reader(model);
        this.wording = Wording.in(model);
        direction = direction(model.target(), towards);
        List<Effect> effects = model.effects();
        features = IntStream.range(0, effects.size())
                .filter(at -> !effects.get(at).correction())
                .toArray();
        least = effects.stream()
                .mapToDouble(effect -> ROUNDING
                        * effect.utilities().stream()
                                .flatMap(utility -> utility.values().stream())
                                .mapToDouble(Math::abs)
                                .reduce(0, Math::max))
                .toArray();
        titles = effects.stream()
                .map(effect -> effect.correction() ? "" : wording.feature(effect.feature()))
                .toArray(String[]::new);
    }

    /** With many classes, a class gains as its score rises over those of the others, each counting by its share of the rows. */
    private static double[] direction(Target target, String towards) {
        List<String> choices = target.numeric() ? List.of("low", "high") : target.classes();
        int label = choices.indexOf(towards);
        if (label < 0) {
            throw new InputException("--reasons: " + Names.quote(towards)
                    + (target.numeric()
                            ? " is neither \"high\" nor \"low\", and " + Names.quote(target.name()) + " is numeric."
                            : " is not a class of " + Names.quote(target.name()) + "; its classes are "
                                    + Names.list(choices) + "."));
        } else if (target.outputs() == 1) {
            return new double[] {label == 1 ? 1 : -1};
        }
        double others = 1 - target.baseline().get(label) + Double.MIN_NORMAL;
        return IntStream.range(0, choices.size())
                .mapToDouble(at -> at == label ? 1 : -target.baseline().get(at) / others)
                .toArray();
    }

    /**
     * At most so many, the strongest first. A feature that pushes the other way, or not at all, is no reason.
     *
     * @param row in the form that {@link Evaluator} describes
     * @param parts what {@link Scorer#parts} gives for it
     */
    public List<String> of(double[] row, double[] parts, int most) {
        double[] pushes = new double[least.length];
        for (int at = 0; at < parts.length; at++) {
            pushes[at / direction.length] += direction[at % direction.length] * parts[at];
        }
        Row read = reader.apply(row);
        return Arrays.stream(features)
                .filter(at -> pushes[at] > least[at])
                .boxed()
                .sorted(Comparator.comparingDouble(at -> -pushes[at]))
                .limit(most)
                .map(at -> words(at, read) + " (" + model.effects().get(at).name() + ")")
                .toList();
    }

    /** What the feature found in this row. */
    private String words(int effect, Row row) {
        Feature feature = model.effects().get(effect).feature();
        if (feature.members().size() > 1) {
            return titles[effect] + (feature.cells() == 1 ? ": " + PlainEvaluator.counts(feature, row)[0] : "");
        }
        Member member = feature.members().get(0);
        int region = PlainEvaluator.region(feature, member, row);
        if (feature.curve() != null && region == feature.regions().size() - 1) {
            return value(Wording.over(feature), row);
        } else if (region != Feature.NO_REGION) {
            return region(effect, region);
        }
        return feature.cells() == 1
                ? "it is not so that " + region(effect, 0)
                : member.axes().stream().map(axis -> value(axis, row)).collect(Collectors.joining(" and "));
    }

    private String region(int effect, int region) {
        return regions.computeIfAbsent(
                List.of(effect, region),
                unused -> wording.region(model.effects().get(effect).feature(), region));
    }

    private String value(Term term, Row row) {
        Object value = PlainEvaluator.value(term, row);
        String quantity = terms.computeIfAbsent(term, wording::term);
        return quantity
                + (quantity.contains(" is ") || quantity.contains(" are ") ? ": " : " is ")
                + (value instanceof Double number && RoundedNumbers.isComputed(wording, term, number)
                        ? RoundedNumbers.rounded(number, 4)
                        : wording.value(term, value));
    }
}
