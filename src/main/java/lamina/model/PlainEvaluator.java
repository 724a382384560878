package lamina.model;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import lamina.model.window.LetterWindow;
import lamina.table.Row;
import org.jspecify.annotations.Nullable;

/** What the language means, written as plainly as possible. Every faster evaluator and every export must agree with it. */
public final class PlainEvaluator {
    private PlainEvaluator() {}

    /** The model's outputs for a row of cells. */
    public static double[] outputs(Model model, Row cells) {
        Row row = read(model, cells);
        double[] sums =
                model.base().values().stream().mapToDouble(Double::doubleValue).toArray();
        for (Effect effect : model.effects()) {
            List<Member> members = effect.feature().members();
            for (Member member : members) {
                double[] shares = effect.feature().shares(point(member, row));
                boolean unknown = unknown(model, effect, member, cells);
                for (int output = 0; output < sums.length; output++) {
                    sums[output] += unknown ? effect.average().get(output) / members.size() : 0;
                    for (int cell = 0; cell < shares.length && !unknown; cell++) {
                        sums[output] += member.sign()
                                * shares[cell]
                                * effect.utilities().get(cell).values().get(output);
                    }
                }
            }
        }
        return Arrays.stream(sums).map(model.target().link()::output).toArray();
    }

    /** A row of cells as the model's features read it. */
    public static Row read(Model model, Row cells) {
        Function<String, InputColumn> input = inputs(model);
        return column -> input.apply(column).read(cells.value(column));
    }

    /** Whether a member of an effect counts as average: it reads new values, or lacks a computed one that training always had. */
    public static boolean unknown(Model model, Effect effect, Member member, Row cells) {
        Set<String> columns = member.columns();
        Function<String, InputColumn> input = inputs(model);
        return columns.stream()
                                .filter(column -> input.apply(column).isNew(cells.value(column)))
                                .count()
                        >= Member.unknownFrom(columns.size())
                || effect.defined().stream()
                        .anyMatch(axis -> value(member.axes().get(axis), read(model, cells)) == null);
    }

    private static Function<String, InputColumn> inputs(Model model) {
        Map<String, InputColumn> byName = new HashMap<>();
        model.inputs().forEach(input -> byName.putIfAbsent(input.name(), input));
        return column -> Optional.ofNullable(byName.get(column)).orElseThrow();
    }

    /** For each region, the sum of the signs of the members that fall in it. */
    public static int[] counts(Feature feature, Row row) {
        int[] counts = new int[feature.regions().size()];
        for (Member member : feature.members()) {
            int region = region(feature, member, row);
            if (region != Feature.NO_REGION) {
                counts[region] += member.sign();
            }
        }
        return counts;
    }

    /** The region that one member falls in, or {@link Feature#NO_REGION}. */
    public static int region(Feature feature, Member member, Row row) {
        return feature.regionAt(point(member, row));
    }

    /** A member's value on each axis. */
    public static @Nullable Object[] point(Member member, Row row) {
        return member.axes().stream().map(axis -> value(axis, row)).toArray();
    }

    /** A {@link Double}, a {@link String}, or null for a missing value. */
    public static @Nullable Object value(Term term, Row row) {
        if (term instanceof Term.Input input) {
            return row.value(input.column());
        } else if (term instanceof Term.Constant constant) {
            return constant.value();
        } else if (term instanceof Term.Named named) {
            return value(named.of(), row);
        } else if (term instanceof Term.Count count) {
            return (double) counts(count.of(), row)[count.region()];
        } else if (term instanceof Term.Apply apply) {
            return apply(apply, row);
        } else if (term instanceof Term.Pooled pooled) {
            if (pooled.window() instanceof LetterWindow letters && !(value(letters.of(), row) instanceof String)) {
                return null;
            }
            double result = pooled.pool().of(pooled.window().scores(part -> value(part, row), pooled.stretch()));
            return Double.isNaN(result) ? null : result;
        }
        return value(term.parts().get(0), row) instanceof String text ? ofText(term, text) : null;
    }

    /** The value of a value group, a rank or a swap when the term beneath it is this text. */
    public static @Nullable Object ofText(Term term, String text) {
        if (term instanceof Term.OneOf group) {
            return group.values().contains(text) ? 1.0 : 0.0;
        } else if (term instanceof Term.Rank rank) {
            return rank.order().contains(text) ? (Object) (rank.order().indexOf(text) + 1.0) : null;
        }
        Term.Swap swap = (Term.Swap) term;
        return swap.from().contains(text) ? swap.to().get(swap.from().indexOf(text)) : text;
    }

    private static @Nullable Double apply(Term.Apply apply, Row row) {
        Object[] args = apply.args().stream().map(arg -> value(arg, row)).toArray();
        if (apply.op() == Op.EQUAL && args[0] instanceof String left && args[1] instanceof String right) {
            return left.equals(right) ? 1.0 : 0.0;
        }
        double result = apply.op()
                .apply(Arrays.stream(args)
                        .mapToDouble(arg -> arg instanceof Double number ? number : Double.NaN)
                        .toArray());
        return Double.isNaN(result) ? null : result;
    }
}
