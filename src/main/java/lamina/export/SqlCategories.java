package lamina.export;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import lamina.export.SqlSteps.Sql;
import lamina.model.InputColumn;

/** Finds the category that a cell spells, in SQL, as {@code predict} finds it. */
final class SqlCategories {
    private static final List<String> TRUE = List.of("true", "t", "yes", "y");
    private static final List<String> FALSE = List.of("false", "f", "no", "n");
    private static final String WHITESPACE = " \t\n\013\f\r\034\035\036\037\u2028\u2029";

    private final Dialect dialect;
    private final SqlStrings strings;
    private final Inputs inputs;
    private final SqlSteps steps;
    private final Map<String, CategoryLookup> spellings = new HashMap<>();
    private final Map<Fold, Sql> translations = new EnumMap<>(Fold.class);
    private final Set<String> letters = new TreeSet<>();
    private final Sql letterTranslation;

    SqlCategories(Dialect dialect, Inputs inputs, SqlSteps steps) {
        this.dialect = dialect;
        this.strings = new SqlStrings(dialect);
        this.inputs = inputs;
        this.steps = steps;
        for (InputColumn input : inputs.columns()) {
            if (inputs.position(input) >= 0) {
                letters.addAll(input.values());
            } else if (input.type() == InputColumn.Type.TEXT) {
                spellings.put(input.name(), new CategoryLookup(input.values()));
            }
        }
        letterTranslation = Sql.of(letters.isEmpty() ? "" : strings.translation(letterReplacements()));
    }

    /** The value that a cell spells, null if it is missing, and else {@code unseen}. */
    String read(InputColumn input, String cell, String unseen) {
        CategoryLookup known = Objects.requireNonNull(spellings.get(input.name()));
        Sql tidied = tidy(input, known, cell);
        String text = tidied.text();
        List<Double> missing = inputs.missing().numbers();
        String number = known.numeric() || !missing.isEmpty()
                ? steps.column(Sql.of(strings.number(cell, text), tidied)).text()
                : "NULL";
        String fail = dialect.asText(dialect.fail(
                "column " + input.name() + " must be loaded as text, since several of its values may have become ",
                cell));
        List<String> declared =
                input.values().stream().filter(inputs.missing()::is).toList();
        StringBuilder sql = new StringBuilder("CASE");
        if (!declared.isEmpty()) {
            sql.append(" WHEN " + strings.among(text, declared) + " THEN " + text);
        }
        sql.append(" WHEN " + text + " IS NULL OR " + strings.matches(text, TextSet.blanks(inputs.missing()))
                + (missing.isEmpty() ? "" : " OR " + dialect.among(number, missing)) + " THEN NULL");
        if (!known.padded().isEmpty()) {
            sql.append("\n    WHEN NOT " + dialect.isText(cell) + " AND " + dialect.among(number, known.padded())
                    + " THEN " + fail);
        }
        List<String> found = new ArrayList<>(List.of(lookUp(text, known.texts(Fold.CANONICAL))));
        for (Fold fold : List.of(Fold.COMPATIBLE, Fold.CASELESS)) {
            if (!known.texts(fold).isEmpty()) {
                found.add(lookUp(loosen(fold, known, text), known.texts(fold)));
            }
        }
        found.addAll(truths(input, cell, fail));
        found.addAll(numbers(known, text, number, fail));
        found.add(dialect.asText(unseen));
        return sql + "\n    ELSE COALESCE(" + String.join(",\n      ", found) + ") END";
    }

    private List<String> numbers(CategoryLookup known, String text, String number, String fail) {
        List<String> found = new ArrayList<>();
        if (!known.numbers().isEmpty()) {
            found.add(strings.lookUp(number, known.numbers(), dialect::exact, dialect::text));
        }
        if (!known.longCodes().isEmpty()) {
            found.add(lookUp(strings.trimStart(text, "'0'"), known.longCodes()));
            found.add("CASE WHEN abs(" + number + ") >= " + Dialect.number(CategoryLookup.LONG_CODE) + " AND "
                    + strings.matches(text, TextSet.of("*[^0-9-]*")) + " THEN " + fail + " END");
        }
        if (known.zerosCount()) {
            found.replaceAll(value ->
                    "CASE WHEN " + strings.matches(text, CategoryLookup.NOT_PADDED) + " THEN " + value + " END");
        }
        return found;
    }

    /** The same for one letter of a sequence. */
    String readLetter(InputColumn input, String cell, String unseen) {
        String text = dialect.asText(cell);
        Sql translation = steps.column(letterTranslation);
        String composed = letters.stream().anyMatch(letter -> letter.matches(Fold.COMBINING))
                ? ""
                : " WHEN " + strings.matches(text, TextSet.of("*" + Fold.COMBINING + "*")) + " THEN "
                        + dialect.asText(dialect.fail(
                                "column " + inputs.source(input) + " needs each letter as one character (NFC), not ",
                                cell));
        Sql sequence = steps.column(Sql.of(
                "CASE WHEN " + strings.matches("trim(" + text + ")", TextSet.blanks(inputs.missing()))
                        + " THEN NULL WHEN NOT "
                        + strings.matches(text, TextSet.NOT_PRINTABLE_ASCII) + " THEN replace(" + text + ", ' ', '')"
                        + composed
                        + " ELSE " + strings.translate(text, translation.text()) + " END",
                translation));
        String letter = "substr(" + sequence + ", " + (inputs.position(input) + 1) + ", 1)";
        List<String> blanks = inputs.missing().spellings().stream()
                .filter(blank -> blank.codePoints().count() <= 1)
                .toList();
        return "CASE WHEN NOT " + strings.among(letter, blanks) + " THEN COALESCE("
                + lookUp(letter, CategoryLookup.letters(input.values())) + ", " + dialect.asText(unseen) + ") END";
    }

    /** Removes spaces, and makes other forms of a letter, such as the wide one, that letter. */
    private Map<Integer, String> letterReplacements() {
        Map<Integer, String> replacements = Fold.COMPATIBLE.replacements(letters);
        replacements.values().removeIf(result -> !result.isBlank() && !letters.contains(result));
        replacements.keySet().removeIf(code -> letters.contains(Character.toString(code)));
        replacements.replaceAll((code, result) -> result.strip());
        WHITESPACE.chars().forEach(code -> replacements.put(code, ""));
        return replacements;
    }

    /** A column with a cell's text in its canonical form and without padding. The usual cells take a short way. */
    private Sql tidy(InputColumn input, CategoryLookup known, String cell) {
        String text = dialect.asText(cell);
        List<String> unusual = input.values().stream()
                .filter(value -> !value.matches("[!-~]([ -~]*[!-~])?"))
                .toList();
        Sql translation = translation(Fold.CANONICAL);
        String folded = strings.trim(
                "replace(" + fold(Fold.CANONICAL, known, text) + ", " + strings.escaped("\r\n") + ", "
                        + strings.escaped("\n") + ")",
                strings.escaped(WHITESPACE));
        return steps.column(Sql.of(
                "CASE" + (unusual.isEmpty() ? "" : " WHEN " + strings.among(text, unusual) + " THEN " + text) + " WHEN "
                        + strings.matches(text, TextSet.NOT_PRINTABLE_ASCII) + " THEN " + folded + " ELSE trim(" + text
                        + ") END",
                translation));
    }

    private String loosen(Fold fold, CategoryLookup known, String text) {
        return "CASE WHEN " + strings.matches(text, TextSet.NOT_PRINTABLE_ASCII) + " THEN " + fold(fold, known, text)
                + " ELSE " + (fold == Fold.CASELESS ? strings.lower(text) : text) + " END";
    }

    private String fold(Fold fold, CategoryLookup known, String text) {
        String sql = strings.translate(text, translation(fold).text());
        List<String> folded =
                known.texts(fold).keySet().stream().map(fold::apply).toList();
        for (Map.Entry<String, String> pair : Fold.reorderings(folded).entrySet()) {
            sql = "replace(" + sql + ", " + strings.escaped(pair.getKey()) + ", " + strings.escaped(pair.getValue())
                    + ")";
        }
        return sql;
    }

    /** A column with a fold's replacements for all the model's categories. */
    private Sql translation(Fold fold) {
        return steps.column(translations.computeIfAbsent(fold, unused -> {
            List<String> folded = new ArrayList<>();
            spellings.values().forEach(known -> folded.addAll(known.texts(fold).keySet()));
            if (fold == Fold.CANONICAL) {
                folded.addAll(inputs.missing().spellings());
            }
            return Sql.of(strings.translation(
                    fold.replacements(folded.stream().map(fold::apply).toList())));
        }));
    }

    /** A loader makes booleans of words such as yes and no. */
    private List<String> truths(InputColumn input, String cell, String fail) {
        List<String> found = new ArrayList<>();
        for (boolean truth : List.of(true, false)) {
            List<String> words = input.values().stream()
                    .filter(value -> (truth ? TRUE : FALSE).contains(value.toLowerCase(Locale.ROOT)))
                    .toList();
            if (!words.isEmpty()) {
                found.add("CASE WHEN " + dialect.isTruth(cell, truth) + " THEN "
                        + (words.size() == 1 ? dialect.text(words.get(0)) : fail) + " END");
            }
        }
        return found;
    }

    private String lookUp(String text, Map<String, String> values) {
        return strings.lookUp(text, values, dialect::text, dialect::text);
    }
}
