package lamina.export;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import lamina.model.InputColumn;

/** Reads a column of the user's table as {@code predict} reads it: a value that training never saw is null. */
final class SqlInputs {
    private static final List<String> TRUE = List.of("true", "t", "yes", "y");
    private static final List<String> FALSE = List.of("false", "f", "no", "n");

    private SqlInputs() {}

    static String read(Dialect dialect, InputColumn input, String cell) {
        return switch (input.type()) {
            case NUMBER -> dialect.readNumber(cell);
            case DATE -> dialect.readDays(cell);
            case TEXT -> text(dialect, input.values(), cell);
        };
    }

    private static String text(Dialect dialect, List<String> values, String cell) {
        if (values.isEmpty()) {
            return dialect.asText("NULL");
        }
        String text = "trim(" + dialect.asText(cell) + ")";
        StringBuilder sql = new StringBuilder("CASE WHEN " + text + " IN " + dialect.texts(values) + " THEN " + text);
        Inputs.words(values).stream()
                .map(dialect::text)
                .forEach(word -> sql.append(" WHEN lower(" + text + ") = lower(" + word + ") THEN " + word));
        for (boolean truth : List.of(true, false)) {
            values.stream()
                    .filter(value -> (truth ? TRUE : FALSE).contains(value.toLowerCase(Locale.ROOT)))
                    .findFirst()
                    .ifPresent(value ->
                            sql.append(" WHEN " + dialect.isTruth(cell, truth) + " THEN " + dialect.text(value)));
        }
        Map<Double, String> numbers = Inputs.numbers(values);
        if (!numbers.isEmpty()) {
            sql.append(" ELSE CASE ").append(dialect.readNumber(cell));
            numbers.forEach(
                    (number, value) -> sql.append(" WHEN " + dialect.exact(number) + " THEN " + dialect.text(value)));
            sql.append(" END");
        }
        return sql + " END";
    }
}
