package lamina.export;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import lamina.export.SqlSteps.Sql;
import lamina.model.InputColumn;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;

/** Reads the columns of the user's table as {@code predict} reads them, or stops at a cell that it cannot read. */
final class SqlInputs {
    private final Dialect dialect;
    private final SqlStrings strings;
    private final Inputs inputs;
    private final SqlSteps steps;
    private final SqlCategories categories;
    private final Map<String, String> aliases = new LinkedHashMap<>();

    SqlInputs(Dialect dialect, Inputs inputs, SqlSteps steps) {
        this.dialect = dialect;
        this.strings = new SqlStrings(dialect);
        this.inputs = inputs;
        this.steps = steps;
        this.categories = new SqlCategories(dialect, inputs, steps);
    }

    /** Writes the steps that give the inputs c1, c2 and so on, and the columns to keep under their aliases. */
    void read(List<String> keep, List<String> kept) {
        Map<String, String> cells = new LinkedHashMap<>();
        inputs.columns().forEach(input -> cells.putIfAbsent(inputs.source(input), "cell" + (cells.size() + 1)));
        // Unqualified, a column that the table lacks would be a text to SQLite and not an error.
        List<String> first = new ArrayList<>();
        for (int at = 0; at < keep.size(); at++) {
            first.add("d." + dialect.name(keep.get(at)) + " AS " + kept.get(at));
        }
        cells.forEach((column, alias) -> first.add("d." + dialect.name(column) + " AS " + alias));
        steps.narrow(first.isEmpty() ? List.of("1 AS one") : first);
        Deque<InputColumn> left = new ArrayDeque<>(inputs.columns());
        while (!left.isEmpty()) {
            List<String> selected = new ArrayList<>(kept);
            selected.addAll(aliases.values());
            while (!left.isEmpty() && steps.hasRoom()) {
                InputColumn input = left.remove();
                aliases.put(input.name(), "c" + (aliases.size() + 1));
                selected.add(read(input, Objects.requireNonNull(cells.get(inputs.source(input)))) + " AS c"
                        + aliases.size());
            }
            left.stream().map(inputs::source).distinct().map(cells::get).forEach(selected::add);
            steps.narrow(selected);
        }
    }

    Collection<String> aliases() {
        return aliases.values();
    }

    /** An input as features read it. */
    String value(String column) {
        InputColumn input = inputs.column(column);
        return Inputs.onlyUnseenIsNew(input) ? "NULLIF(" + alias(input) + ", " + newValue(input) + ")" : alias(input);
    }

    /** Whether an input that can hold a new value does. */
    String isNew(InputColumn input) {
        return alias(input) + (Inputs.onlyUnseenIsNew(input) ? " = " + newValue(input) : " IS NULL");
    }

    private String alias(InputColumn input) {
        return Objects.requireNonNull(aliases.get(input.name()));
    }

    /** A text that stands for an unseen one, where null stands for a missing one. */
    private String newValue(InputColumn input) {
        String text = "(new)";
        while (input.values().contains(text)) {
            text += "'";
        }
        return dialect.text(text);
    }

    private String read(InputColumn input, String cell) {
        if (input.type() == InputColumn.Type.TEXT) {
            String unseen = input.unseen() == InputColumn.Unseen.POOLED
                    ? dialect.text(TextColumn.POOL)
                    : Inputs.onlyUnseenIsNew(input) ? newValue(input) : "NULL";
            return inputs.position(input) < 0
                    ? categories.read(input, cell, unseen)
                    : categories.readLetter(input, cell, unseen);
        }
        Sql text = steps.column(Sql.of("trim(" + dialect.asText(cell) + ")"));
        return input.type() == InputColumn.Type.DATE ? date(input, cell, text) : number(input, cell, text);
    }

    private String number(InputColumn input, String cell, Sql text) {
        String number = strings.number(cell, text.text());
        if (inputs.decimalCommas()) {
            // After a training file with decimal commas, the text 1.234 may well be over a thousand.
            number = "CASE WHEN " + dialect.isText(cell) + " AND " + text + " LIKE '%.___' AND abs(" + number
                    + ") BETWEEN 1 AND 1000 THEN NULL ELSE " + number + " END";
        }
        String beyond = dialect.exact(NumberColumn.BEYOND);
        String sql = "COALESCE(" + number + ",\n    CASE WHEN " + blank(text) + " THEN NULL\n    WHEN "
                + strings.matches(text.text(), TextSet.INFINITY) + " THEN " + beyond + " WHEN "
                + strings.matches(text.text(), TextSet.MINUS_INFINITY) + " THEN -" + beyond + "\n    ELSE "
                + dialect.fail("column " + input.name() + " needs plain numbers, not ", cell) + " END)";
        for (double missing : inputs.missing().numbers()) {
            sql = "NULLIF(" + sql + ", " + dialect.exact(missing) + ")";
        }
        return sql;
    }

    private String date(InputColumn input, String cell, Sql text) {
        String days = new SqlDates(dialect, steps).days(cell, text);
        List<String> blanks = new ArrayList<>(List.of(blank(text)));
        if (!inputs.missing().numbers().isEmpty()) {
            blanks.add(
                    dialect.among(strings.number(text.text()), inputs.missing().numbers()));
        }
        if (!inputs.missingDays().isEmpty()) {
            // A loader that made dates of the cells has changed their spelling.
            blanks.add("(NOT " + dialect.isText(cell) + " AND " + dialect.among(days, inputs.missingDays()) + ")");
        }
        return "CASE WHEN " + String.join(" OR ", blanks) + " THEN NULL ELSE COALESCE(" + days + ",\n    "
                + dialect.fail("column " + input.name() + " needs dates such as 2024-12-31, not ", cell) + ") END";
    }

    private String blank(Sql text) {
        return text + " IS NULL OR " + strings.matches(text.text(), TextSet.blanksAmongNumbers(inputs.missing()));
    }
}
