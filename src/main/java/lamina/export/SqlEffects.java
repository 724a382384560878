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
import lamina.export.SqlSteps.Sql;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Utility;

/** What effects add to the scores, in SQL. Good until the steps are next narrowed. */
final class SqlEffects {
    private final Inputs inputs;
    private final SqlInputs columns;
    private final SqlSteps steps;
    private final SqlScores scores;
    private final SqlFeatures features;

    SqlEffects(Dialect dialect, Inputs inputs, SqlInputs columns, SqlSteps steps, SqlScores scores) {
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
        if (feature.members().size() == 1 && scores.outputs() == 1 && regions <= CategoryTable.MANY_REGIONS) {
            return List.of(List.of(tested(effect)));
        } else if (feature.members().size() > 1 && regions <= SqlFeatures.FEW_REGIONS) {
            return counted(effect);
        }
        List<List<Double>> utilities =
                effect.utilities().stream().map(Utility::values).collect(Collectors.toCollection(ArrayList::new));
        utilities.add(Collections.nCopies(scores.outputs(), 0.0));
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
