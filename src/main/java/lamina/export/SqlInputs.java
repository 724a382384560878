package lamina.export;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import lamina.model.InputColumn;

/** Reads a column of the user's table as {@code predict} reads it: a value that training never saw is null. */
record SqlInputs(Dialect dialect, Inputs inputs) {
    private static final List<String> TRUE = List.of("true", "t", "yes", "y");
    private static final List<String> FALSE = List.of("false", "f", "no", "n");

    String read(InputColumn input) {
        String cell = "d." + dialect.name(inputs.source(input));
        int position = inputs.position(input);
        if (position >= 0) {
            cell = "substr(replace(" + dialect.asText(cell) + ", ' ', ''), " + (position + 1) + ", 1)";
        }
        return switch (input.type()) {
            case NUMBER ->
                unless(
                        inputs.missingNumbers(),
                        orFail(number(cell), cell, input.name() + " needs plain numbers, not "));
            case DATE ->
                unless(
                        inputs.missingDays(),
                        orFail(dialect.readDays(cell), cell, input.name() + " needs dates such as 2024-12-31, not "));
            case TEXT -> text(input, cell);
        };
    }

    /** After a training file with decimal commas, the text 1.234 may well be over a thousand, so it is not read. */
    private String number(String cell) {
        String number = dialect.readNumber(cell);
        return inputs.decimalCommas()
                ? "CASE WHEN " + dialect.isText(cell) + " AND trim(" + dialect.asText(cell) + ") LIKE '%.___' AND abs("
                        + number + ") BETWEEN 1 AND 1000 THEN NULL ELSE " + number + " END"
                : number;
    }

    private String orFail(String value, String cell, String message) {
        return "COALESCE(" + value + ",\n    " + dialect.failOnValue(cell, "column " + message) + ")";
    }

    private String unless(List<Double> missing, String number) {
        String sql = number;
        for (double value : missing) {
            sql = "NULLIF(" + sql + ", " + dialect.exact(value) + ")";
        }
        return sql;
    }

    private String text(InputColumn input, String cell) {
        List<String> values = input.values();
        if (values.isEmpty()) {
            return dialect.asText("NULL");
        }
        String text = "trim(" + dialect.asText(cell) + ")";
        StringBuilder sql = new StringBuilder("CASE WHEN " + text + " IN " + dialect.texts(values) + " THEN " + text);
        inputs.words(input).stream()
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
