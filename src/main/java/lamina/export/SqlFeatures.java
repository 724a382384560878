package lamina.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.export.SqlSteps.Sql;
import lamina.model.Condition;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Term;

/** Terms, regions and counts in SQL, where null is the missing value. */
final class SqlFeatures {
    /** Up to this many regions, each count tests the regions itself; with more, each member's region is a column. */
    private static final int FEW_REGIONS = 4;

    private static final int SUMMANDS = 16;

    private final Dialect dialect;
    private final Inputs inputs;
    private final Map<String, String> aliases;
    private final SqlSteps steps;
    private final Map<Term, Sql> done = new HashMap<>();
    private final Map<List<Object>, Sql> indexes = new HashMap<>();

    /** Good until the steps are next narrowed. */
    SqlFeatures(Dialect dialect, Inputs inputs, Map<String, String> aliases, SqlSteps steps) {
        this.dialect = dialect;
        this.inputs = inputs;
        this.aliases = aliases;
        this.steps = steps;
    }

    /** What an effect adds to each output. */
    List<Sql> parts(Effect effect, int outputs) {
        Feature feature = effect.feature();
        Optional<Grid> grid = feature.members().size() > 1 && feature.regions().size() > FEW_REGIONS
                ? Grid.of(feature, inputs)
                : Optional.empty();
        if (grid.isPresent()) {
            return parts(effect, outputs, grid.get());
        }
        Member first = feature.members().get(0);
        List<Sql> parts = new ArrayList<>();
        for (int output = 0; output < outputs; output++) {
            int at = output;
            IntToDoubleFunction utility =
                    region -> effect.utilities().get(region).values().get(at);
            IntStream regions = IntStream.range(0, feature.regions().size());
            if (feature.members().size() > 1) {
                parts.add(sum(regions.mapToObj(region -> {
                            Sql count = term(new Term.Count(feature, region));
                            return Sql.of(count + " * " + Dialect.number(utility.applyAsDouble(region)), count);
                        })
                        .toList()));
            } else if (outputs == 1) {
                parts.add(decide(
                        feature.regions(),
                        first,
                        region -> Dialect.number(first.sign() * utility.applyAsDouble(region)),
                        "0"));
            } else {
                Sql index = index(feature, first);
                String cases = regions.mapToObj(region -> " WHEN " + region + " THEN "
                                + Dialect.number(first.sign() * utility.applyAsDouble(region)))
                        .collect(Collectors.joining());
                parts.add(Sql.of("CASE " + index + cases + " ELSE 0 END", index));
            }
        }
        return parts;
    }

    private List<Sql> parts(Effect effect, int outputs, Grid grid) {
        int[] regions = grid.regions();
        List<Member> members = effect.feature().members();
        List<Sql> cells = members.stream().map(member -> cell(grid, member)).toList();
        List<Sql> parts = new ArrayList<>();
        for (int output = 0; output < outputs; output++) {
            int at = output;
            Sql table = steps.column(Sql.of(dialect.array(Arrays.stream(regions)
                    .mapToDouble(region -> region == Feature.NO_REGION
                            ? 0
                            : effect.utilities().get(region).values().get(at))
                    .toArray())));
            parts.add(sum(IntStream.range(0, members.size())
                    .mapToObj(member -> Sql.of(
                            (members.get(member).sign() < 0 ? "-" : "")
                                    + dialect.element(
                                            table.text(), cells.get(member).text()),
                            table,
                            cells.get(member)))
                    .toList()));
        }
        return parts;
    }

    private Sql cell(Grid grid, Member member) {
        List<Sql> bands = IntStream.range(0, member.axes().size())
                .mapToObj(axis -> steps.column(decide(
                        grid.tests(axis),
                        Member.of(member.axes().get(axis)),
                        Integer::toString,
                        Integer.toString(grid.tests(axis).size()))))
                .toList();
        return Sql.of(
                IntStream.range(0, bands.size())
                        .mapToObj(axis -> (axis == 0 ? "" : grid.stride(axis) + " * ") + bands.get(axis))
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

    private Sql count(Feature feature, int region) {
        Sql sum = sum(feature.members().stream()
                .map(member -> {
                    if (feature.regions().size() <= FEW_REGIONS) {
                        return decide(
                                feature.regions().subList(0, region + 1),
                                member,
                                at -> at == region ? "" + member.sign() : "0",
                                "0");
                    }
                    Sql index = index(feature, member);
                    return Sql.of(
                            "CASE WHEN " + index + " = " + region + " THEN " + member.sign() + " ELSE 0 END", index);
                })
                .toList());
        return steps.column(Sql.of(dialect.asNumber(sum.text()), sum));
    }

    private Sql index(Feature feature, Member member) {
        List<Object> key = List.of(feature.regions(), member.axes());
        Sql index = indexes.get(key);
        if (index == null) {
            index = steps.column(decide(feature.regions(), member, Integer::toString, "-1"));
            indexes.put(key, index);
        }
        return index;
    }

    /** The result for the first region that holds at a member. */
    private Sql decide(List<Region> regions, Member member, IntFunction<String> result, String otherwise) {
        List<Sql> axes = member.axes().stream().map(this::term).toList();
        String separator = regions.size() > FEW_REGIONS ? "\n      " : " ";
        StringBuilder sql = new StringBuilder("CASE");
        for (int region = 0; region < regions.size(); region++) {
            String all = regions.get(region).conditions().stream()
                    .map(condition -> condition(condition, member, axes))
                    .collect(Collectors.joining(" AND "));
            sql.append(separator + "WHEN " + (all.isEmpty() ? "1 = 1" : all) + " THEN " + result.apply(region));
        }
        return Sql.of(sql + " ELSE " + otherwise + " END", axes);
    }

    private String condition(Condition condition, Member member, List<Sql> axes) {
        String never = "1 = 0";
        Sql left = axes.get(condition.axes().get(0));
        boolean text = inputs.text(member.axes().get(condition.axes().get(0)));
        if (condition instanceof Condition.Among among) {
            String known = text && !among.values().isEmpty() ? left + " IN " + dialect.texts(among.values()) : never;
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
    private Sql term(Term term) {
        Sql sql = done.get(term);
        if (sql == null) {
            sql = write(term);
            done.put(term, sql);
        }
        return sql;
    }

    private Sql write(Term term) {
        if (term instanceof Term.Input input) {
            return Sql.of(Objects.requireNonNull(aliases.get(input.column())));
        } else if (term instanceof Term.Constant constant) {
            return Sql.of(dialect.asNumber(dialect.exact(constant.value())));
        } else if (term instanceof Term.Named named) {
            return term(named.of());
        } else if (term instanceof Term.Count count) {
            return count(count.of(), count.region());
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
        String cases = IntStream.range(0, keys.size())
                .mapToObj(at -> " WHEN " + text + " = " + dialect.text(keys.get(at)) + " THEN " + result.apply(at))
                .collect(Collectors.joining());
        return steps.column(
                Sql.of(type.apply("CASE" + cases + " WHEN " + text + " IS NOT NULL THEN " + otherwise + " END"), text));
    }
}
