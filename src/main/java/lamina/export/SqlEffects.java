package lamina.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.export.SqlSteps.Sql;
import lamina.model.Condition;
import lamina.model.Curve;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.model.Utility;

/** What effects add to the scores, in SQL. Good until the steps are next narrowed. */
final class SqlEffects {
    private final Dialect dialect;
    private final Inputs inputs;
    private final SqlInputs columns;
    private final SqlSteps steps;
    private final SqlScores scores;
    private final SqlFeatures features;

    SqlEffects(Dialect dialect, Inputs inputs, SqlInputs columns, SqlSteps steps, SqlScores scores) {
        this.dialect = dialect;
        this.inputs = inputs;
        this.columns = columns;
        this.steps = steps;
        this.scores = scores;
        this.features = new SqlFeatures(dialect, inputs, columns, steps);
    }

    /** An effect's summands, each with the expressions that {@link SqlScores} needs. */
    List<List<Sql>> summands(Effect effect) {
        Feature feature = effect.feature();
        int regions = feature.regions().size();
        if (feature.curve() != null) {
            return curved(effect, feature.curve());
        } else if (feature.members().size() == 1 && scores.outputs() == 1 && regions <= CategoryTable.MANY_REGIONS) {
            return List.of(List.of(tested(effect)));
        } else if (feature.members().size() > 1 && regions <= SqlFeatures.FEW_REGIONS) {
            return counted(effect);
        }
        List<List<Double>> utilities = utilities(effect, regions);
        Optional<BandTable> bands =
                feature.members().size() > 1 ? BandTable.of(feature, inputs, scores.outputs()) : Optional.empty();
        return bands.map(table -> lookedUp(
                        effect,
                        Arrays.stream(table.regions())
                                .mapToObj(region -> utilities.get(region == Feature.NO_REGION ? regions : region))
                                .toList(),
                        member -> features.cell(table, member)))
                .orElseGet(() -> lookedUp(effect, utilities, member -> features.index(feature.regions(), member)));
    }

    /** The first so many utilities, and then zeros for a member in no region. */
    private List<List<Double>> utilities(Effect effect, int count) {
        return Stream.concat(
                        effect.utilities().stream().limit(count).map(Utility::values),
                        Stream.of(Collections.nCopies(scores.outputs(), 0.0)))
                .toList();
    }

    /** Each line of the curve is a region, which adds its first knot's utility and a share of the rise to the next. */
    private List<List<Sql>> curved(Effect effect, Curve curve) {
        Feature feature = effect.feature();
        int first = feature.regions().size() - 1;
        int lines = curve.knots().size() - 1;
        List<Region> regions = new ArrayList<>(feature.regions().subList(0, first));
        List<List<Double>> rises = new ArrayList<>();
        for (int line = 0; line < lines; line++) {
            List<Condition> conditions =
                    new ArrayList<>(feature.regions().get(first).conditions());
            if (line < lines - 1) {
                conditions.add(new Condition.Between(0, null, curve.knots().get(line + 1), false));
            }
            regions.add(new Region(conditions));
            List<Double> from = effect.utilities().get(first + line).values();
            List<Double> to = effect.utilities().get(first + line + 1).values();
            rises.add(IntStream.range(0, from.size())
                    .mapToObj(at -> to.get(at) - from.get(at))
                    .toList());
        }
        List<List<Sql>> summands = new ArrayList<>(
                lookedUp(effect, utilities(effect, regions.size()), member -> features.index(regions, member)));
        List<UnaryOperator<Sql>> table = scores.table(rises, feature.members().size() > 1);
        for (Member member : feature.members()) {
            Sql index = features.index(regions, member);
            Sql line = Sql.of(
                    dialect.extreme(
                            false,
                            List.of(dialect.extreme(true, List.of(index + " - " + first, "0")), "" + (lines - 1))),
                    index);
            Sql share =
                    steps.column(SqlFeatures.unless(unknown(effect, member), "0", along(curve, member, index, first)));
            summands.add(table.stream()
                    .map(output -> output.apply(line))
                    .map(rise -> Sql.of((member.sign() < 0 ? "-" : "") + share + " * " + rise, share, rise))
                    .toList());
        }
        return summands;
    }

    /** How far a member lies along its line, whose region is counted from {@code first}; 0 if it is on none. */
    private Sql along(Curve curve, Member member, Sql index, int first) {
        Sql value = features.term(member.axes().get(0));
        if (inputs.text(member.axes().get(0))) {
            return Sql.of("0");
        }
        String within = dialect.extreme(
                true,
                List.of(
                        Dialect.number(curve.least()),
                        dialect.extreme(false, List.of(Dialect.number(curve.greatest()), value.text()))));
        String knots = dialect.array(dialect.packed(
                curve.knots().stream().mapToDouble(Double::doubleValue).toArray()));
        String from = dialect.element(knots, "(" + index + " - " + first + ")");
        String to = dialect.element(knots, "(" + index + " - " + first + " + 1)");
        return Sql.of(
                "CASE WHEN " + index + " BETWEEN " + first + " AND "
                        + (first + curve.knots().size() - 2) + " THEN (" + within + " - " + from + ") / (" + to + " - "
                        + from + ") ELSE 0 END",
                value,
                index);
    }

    /** The utility of the first region that holds at the only member. */
    private Sql tested(Effect effect) {
        Member member = effect.feature().members().get(0);
        Sql utility = features.decide(
                effect.feature().regions(),
                member,
                region -> Dialect.number(
                        member.sign() * effect.utilities().get(region).values().get(0)),
                "0");
        return SqlFeatures.unless(
                unknown(effect, member), Dialect.number(effect.average().get(0)), utility);
    }

    /** Each region's utility times its count, and a member's share of the average times the number of unknown ones. */
    private List<List<Sql>> counted(Effect effect) {
        Feature feature = effect.feature();
        List<List<Sql>> summands = IntStream.range(0, feature.regions().size())
                .mapToObj(region -> times(
                        features.count(feature, region, member -> unknown(effect, member)),
                        effect.utilities().get(region).values()))
                .collect(Collectors.toCollection(ArrayList::new));
        List<Sql> unknown = feature.members().stream()
                .flatMap(member -> unknown(effect, member).stream())
                .toList();
        if (!unknown.isEmpty()) {
            summands.add(times(howMany(unknown), share(effect, 1)));
        }
        return summands;
    }

    private List<Sql> times(Sql count, List<Double> values) {
        return scores.constants(values).stream()
                .map(value -> Sql.of(count + " * " + value, count))
                .toList();
    }

    /** Each member's row of a table, after which come the rows for an unknown member of either sign. */
    private List<List<Sql>> lookedUp(Effect effect, List<List<Double>> utilities, Function<Member, Sql> row) {
        List<Member> members = effect.feature().members();
        List<List<Double>> rows = new ArrayList<>(utilities);
        rows.addAll(List.of(share(effect, 1), share(effect, -1)));
        List<UnaryOperator<Sql>> table = scores.table(rows, members.size() > 1);
        return members.stream()
                .map(member -> {
                    String average = Integer.toString(utilities.size() + (member.sign() < 0 ? 1 : 0));
                    Sql index = SqlFeatures.unless(unknown(effect, member), average, row.apply(member));
                    Sql once = scores.inOneArray() ? steps.column(index) : index;
                    return table.stream()
                            .map(output -> output.apply(once))
                            .map(utility -> member.sign() < 0 ? Sql.of("-" + utility, utility) : utility)
                            .toList();
                })
                .toList();
    }

    private static List<Double> share(Effect effect, int sign) {
        return effect.average().stream()
                .map(average -> sign * average / effect.feature().members().size())
                .toList();
    }

    /** Whether a member counts as average; nothing if it never does. */
    private Optional<Sql> unknown(Effect effect, Member member) {
        List<Sql> reasons = new ArrayList<>();
        List<Sql> fresh = inputs.mayBeNew(member).stream()
                .map(input -> Sql.of(columns.isNew(input)))
                .toList();
        int enough = Member.unknownFrom(member.columns().size());
        if (enough == 1) {
            reasons.addAll(fresh);
        } else if (!fresh.isEmpty()) {
            Sql count = howMany(fresh);
            reasons.add(Sql.of(count + " >= " + enough, count));
        }
        effect.defined().stream()
                .map(axis -> features.term(member.axes().get(axis)))
                .forEach(value -> reasons.add(Sql.of(value + " IS NULL", value)));
        return reasons.isEmpty()
                ? Optional.empty()
                : Optional.of(Sql.of(reasons.stream().map(Sql::text).collect(Collectors.joining(" OR ")), reasons));
    }

    private Sql howMany(List<Sql> conditions) {
        return steps.column(SqlFeatures.sum(conditions.stream()
                .map(holds -> Sql.of("CASE WHEN " + holds + " THEN 1 ELSE 0 END", holds))
                .toList()));
    }
}
