package lamina.export;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.export.SqlSteps.Sql;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.window.Filter;
import lamina.table.InputException;

/** Terms, regions and counts in SQL, where null is the missing value. */
final class SqlFeatures {
    /** Up to this many regions, each count tests the regions itself; with more, each member's region is a column. */
    static final int FEW_REGIONS = 4;

    private static final int SUMMANDS = 16;

    private final Dialect dialect;
    private final Inputs inputs;
    private final SqlStrings strings;
    private final SqlInputs columns;
    private final SqlSteps steps;
    private final Map<Term, Sql> done = new HashMap<>();
    private final Map<List<Object>, Sql> indexes = new HashMap<>();

    /** Good until the steps are next narrowed. */
    SqlFeatures(Dialect dialect, Inputs inputs, SqlInputs columns, SqlSteps steps) {
        this.dialect = dialect;
        this.inputs = inputs;
        this.strings = new SqlStrings(dialect);
        this.columns = columns;
        this.steps = steps;
    }

    /** A member's cell in a table of bands. */
    Sql cell(BandTable table, Member member) {
        List<Sql> bands = IntStream.range(0, member.axes().size())
                .mapToObj(
                        axis -> index(table.tests(axis), Member.of(member.axes().get(axis))))
                .toList();
        return Sql.of(
                IntStream.range(0, bands.size())
                        .mapToObj(axis -> (axis == 0 ? "" : table.stride(axis) + " * ") + bands.get(axis))
                        .collect(Collectors.joining(" + ", "(", ")")),
                bands);
    }

    /** A sum in brackets of a few summands each, so that its depth grows only with the logarithm of their number. */
    static Sql sum(List<Sql> summands) {
        if (summands.size() <= SUMMANDS) {
            return Sql.of(summands.stream().map(Sql::text).collect(Collectors.joining("\n    + ", "(", ")")), summands);
        }
        return sum(IntStream.iterate(0, from -> from < summands.size(), from -> from + SUMMANDS)
                .mapToObj(from -> sum(summands.subList(from, Math.min(from + SUMMANDS, summands.size()))))
                .toList());
    }

    /** The sum of the signs of the members that fall in a region, without those for which {@code unknown} holds. */
    Sql count(Feature feature, int region, Function<Member, Optional<Sql>> unknown) {
        Sql sum = sum(feature.members().stream()
                .map(member -> unless(unknown.apply(member), "0", sign(feature, region, member)))
                .toList());
        return steps.column(Sql.of(dialect.asNumber(sum.text()), sum));
    }

    private Sql sign(Feature feature, int region, Member member) {
        if (feature.regions().size() <= FEW_REGIONS) {
            return decide(
                    feature.regions().subList(0, region + 1),
                    member,
                    at -> at == region ? "" + member.sign() : "0",
                    "0");
        }
        Sql index = index(feature.regions(), member);
        return Sql.of("CASE WHEN " + index + " = " + region + " THEN " + member.sign() + " ELSE 0 END", index);
    }

    /** A value, or a constant instead if there is a condition and it holds. */
    static Sql unless(Optional<Sql> condition, String instead, Sql value) {
        return condition
                .map(holds ->
                        Sql.of("CASE WHEN " + holds + " THEN " + instead + " ELSE " + value + " END", holds, value))
                .orElse(value);
    }

    /** A column with the index of the first region that holds at a member, or the number of regions if none does. */
    Sql index(List<Region> regions, Member member) {
        List<Object> key = List.of(regions, member.axes());
        Sql index = indexes.get(key);
        if (index == null) {
            index = steps.column(CategoryTable.of(regions)
                    .filter(table -> inputs.text(member.axes().get(0)))
                    .map(table -> category(table, term(member.axes().get(0)), regions.size()))
                    .orElseGet(() -> decide(regions, member, Integer::toString, Integer.toString(regions.size()))));
            indexes.put(key, index);
        }
        return index;
    }

    private Sql category(CategoryTable table, Sql text, int none) {
        return Sql.of(
                "CASE WHEN " + text + " IS NULL THEN " + table.missing() + " ELSE COALESCE("
                        + strings.lookUp(text.text(), table.regions()) + ", " + none + ") END",
                text);
    }

    /** The result for the first region that holds at a member. */
    Sql decide(List<Region> regions, Member member, IntFunction<String> result, String otherwise) {
        List<Sql> axes = member.axes().stream().map(this::term).toList();
        String separator = regions.size() > FEW_REGIONS ? "\n      " : " ";
        StringBuilder sql = new StringBuilder("CASE");
        for (int region = 0; region < regions.size(); region++) {
            String all = regions.get(region).conditions().stream()
                    .map(condition -> condition(condition, member, axes))
                    .collect(Collectors.joining(" AND "));
            sql.append(separator + "WHEN " + (all.isEmpty() ? "1 = 1" : all) + " THEN " + result.apply(region));
        }
        return Sql.of(regions.isEmpty() ? otherwise : sql + " ELSE " + otherwise + " END", axes);
    }

    private String condition(Condition condition, Member member, List<Sql> axes) {
        String never = "1 = 0";
        Sql left = axes.get(condition.axes().get(0));
        boolean text = inputs.text(member.axes().get(condition.axes().get(0)));
        if (condition instanceof Condition.Among among) {
            String known = text && !among.values().isEmpty() ? strings.among(left.text(), among.values()) : never;
            return among.orMissing() ? "(" + known + " OR " + left + " IS NULL)" : known;
        } else if (condition instanceof Condition.Exactly exactly) {
            return text ? never : left + " = " + dialect.exact(exactly.value());
        } else if (condition instanceof Condition.Between between) {
            return text ? between.orMissing() ? "1 = 1" : never : between(between, left);
        }
        Sql right = axes.get(condition.axes().get(1));
        if (text != inputs.text(member.axes().get(condition.axes().get(1)))) {
            return never;
        } else if (condition instanceof Condition.Same) {
            return left + " = " + right;
        } else if (text) {
            return never;
        }
        return condition instanceof Condition.Differ differ
                ? "abs(" + left + " - " + right + ") = " + dialect.exact(differ.by())
                : left + " < " + right;
    }

    private String between(Condition.Between between, Sql value) {
        List<String> bounds = new ArrayList<>();
        if (between.above() != null) {
            bounds.add(value + " > " + dialect.exact(between.above()));
        }
        if (between.atMost() != null) {
            bounds.add(value + " <= " + dialect.exact(between.atMost()));
        }
        String known = bounds.isEmpty() ? value + " IS NOT NULL" : String.join(" AND ", bounds);
        return between.orMissing() ? "(" + known + " OR " + value + " IS NULL)" : known;
    }

    /** A term as a column or a constant. */
    Sql term(Term term) {
        Sql sql = done.get(term);
        if (sql == null) {
            sql = write(term);
            done.put(term, sql);
        }
        return sql;
    }

    private Sql write(Term term) {
        if (term instanceof Term.Input input) {
            return Sql.of(columns.value(input.column()));
        } else if (term instanceof Term.Constant constant) {
            return Sql.of(dialect.asNumber(dialect.exact(constant.value())));
        } else if (term instanceof Term.Named named) {
            return term(named.of());
        } else if (term instanceof Term.Count count) {
            return count(count.of(), count.region(), member -> Optional.empty());
        } else if (term instanceof Term.Pooled pooled && pooled.window() instanceof Filter filter) {
            return new SqlFilters(dialect, steps)
                    .pooled(
                            pooled,
                            filter,
                            filter.of().stream()
                                    .map(part -> inputs.text(part) ? Sql.of(dialect.asNumber("NULL")) : term(part))
                                    .toList());
        } else if (term instanceof Term.Pooled) {
            throw new InputException(
                    "this model slides a window along a sequence, which SQL cannot do. Score it with lamina predict.");
        } else if (term instanceof Term.Apply apply) {
            List<Term> args = apply.args();
            boolean texts = apply.op() == Op.EQUAL && args.stream().allMatch(inputs::text);
            return texts || args.stream().noneMatch(inputs::text)
                    ? new SqlOperations(dialect, steps)
                            .apply(apply.op(), args.stream().map(this::term).toList())
                    : Sql.of(dialect.asNumber("NULL"));
        }
        Term beneath = term.parts().get(0);
        Sql text = inputs.text(beneath) ? term(beneath) : Sql.of(dialect.asText("NULL"));
        if (term instanceof Term.Swap swap) {
            return lookUp(text, swap.from(), at -> dialect.text(swap.to().get(at)), text.text(), dialect::asText);
        } else if (term instanceof Term.Rank rank) {
            return lookUp(text, rank.order(), at -> Integer.toString(at + 1), "NULL", dialect::asNumber);
        }
        return lookUp(text, ((Term.OneOf) term).values(), at -> "1", "0", dialect::asNumber);
    }

    private Sql lookUp(
            Sql text, List<String> keys, IntFunction<String> result, String otherwise, UnaryOperator<String> type) {
        Map<String, String> results = new LinkedHashMap<>();
        IntStream.range(0, keys.size()).forEach(at -> results.putIfAbsent(keys.get(at), result.apply(at)));
        return steps.column(Sql.of(
                type.apply("CASE WHEN " + text + " IS NOT NULL THEN COALESCE(" + strings.lookUp(text.text(), results)
                        + ", " + otherwise + ") END"),
                text));
    }
}
