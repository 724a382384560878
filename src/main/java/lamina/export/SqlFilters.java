package lamina.export;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import lamina.export.SqlSteps.Sql;
import lamina.model.Term;
import lamina.model.window.Filter;
import lamina.model.window.Pool;
import lamina.model.wording.Wording;
import lamina.table.InputException;

/** A pooled filter in SQL: a column for its score at each place, added up in the order that {@link Filter} gives. */
record SqlFilters(Dialect dialect, SqlSteps steps) {
    /** Each place is a column of a step, and an engine has room for a few times this many. */
    static final int MOST_PLACES = 400;

    private static final int ARGUMENTS = 32;

    /** A column with the pooled value, from a column or constant for each of the filter's numbers. */
    Sql pooled(Term.Pooled pooled, Filter filter, List<Sql> numbers) {
        if (numbers.size() > MOST_PLACES) {
            throw new InputException("this model slides along " + numbers.size()
                    + " places of a signal, and the SQL export" + " spells out at most " + MOST_PLACES
                    + ". Export it --to drl, or score it with lamina predict.");
        }
        int length = filter.length();
        List<Sql> scores = new ArrayList<>();
        for (int y = 0; y + filter.height() <= filter.rows(); y++) {
            for (int x = pooled.stretch().start(length);
                    x + filter.span() <= pooled.stretch().end(length);
                    x++) {
                scores.add(steps.column(Sql.of(score(filter, y * length + x, numbers), numbers)));
            }
        }
        Pool pool = pooled.pool();
        String above = " > " + dialect.exact(pool.above());
        String present = "NULLIF(" + sum(scores, "CASE WHEN %s IS NULL THEN 0 ELSE 1 END") + ", 0)";
        String value =
                switch (pool.kind()) {
                    case COUNT -> dialect.asNumber(sum(scores, "CASE WHEN %s" + above + " THEN 1 ELSE 0 END"));
                    case SHARE ->
                        dialect.asNumber(sum(scores, "CASE WHEN %s" + above + " THEN 1 ELSE 0 END")) + " / " + present;
                    case MEAN -> sum(scores, "COALESCE(%s, 0)") + " / " + present;
                    case BEST, LEAST -> dialect.finite(extreme(pool.kind() == Pool.Kind.BEST, scores));
                    case SOFT_BEST ->
                        throw new InputException(
                                "the SQL export has no " + Wording.of(pooled) + ". Use lamina predict.");
                };
        return steps.column(Sql.of(dialect.asNumber(value), scores));
    }

    private String score(Filter filter, int corner, List<Sql> numbers) {
        List<String> blocks = new ArrayList<>();
        for (int down = 0; down < filter.weights().size(); down++) {
            for (int across = 0; across < filter.weights().get(down).size(); across++) {
                int first = corner + down * filter.blockHeight() * filter.length() + across * filter.stride();
                blocks.add(dialect.exact(filter.weights().get(down).get(across)) + " * "
                        + run(
                                row -> run(
                                        at -> numbers.get(first + row * filter.length() + at)
                                                .text(),
                                        0,
                                        filter.stride()),
                                0,
                                filter.blockHeight()));
            }
        }
        return "(" + String.join(" + ", blocks) + ") / " + filter.stride() * filter.blockHeight();
    }

    private static String run(IntFunction<String> number, int from, int count) {
        if (count == 1) {
            return number.apply(from);
        }
        int first = count % 2 == 1 ? count - 1 : count / 2;
        return "(" + run(number, from, first) + "+" + run(number, from + first, count - first) + ")";
    }

    private static String sum(List<Sql> scores, String form) {
        return SqlFeatures.sum(scores.stream()
                        .map(score -> Sql.of(form.replace("%s", score.text())))
                        .toList())
                .text();
    }

    /** Engines differ on whether a null spoils an extreme, so a missing score is one that cannot win. */
    private String extreme(boolean greatest, List<Sql> scores) {
        List<String> all = scores.stream()
                .map(score -> "COALESCE(" + score + ", " + (greatest ? "-" : "") + dialect.infinity + ")")
                .toList();
        return dialect.extreme(
                greatest,
                IntStream.iterate(0, from -> from < all.size(), from -> from + ARGUMENTS)
                        .mapToObj(from ->
                                dialect.extreme(greatest, all.subList(from, Math.min(all.size(), from + ARGUMENTS))))
                        .toList());
    }
}
