package lamina.export;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import lamina.model.InputColumn;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;

/** Reads a row's cells in DRL as {@code predict} reads them, over the helpers in {@code export.drl}. */
record DrlInputs(Inputs inputs, DrlFunctions functions) {
    /** What stands for a new value. */
    private static final String NEW = "Boolean.FALSE";

    /** The functions that the helpers need of each model. */
    String vocabulary() {
        return test("isBlank", TextSet.blanks(inputs.missing()))
                + test("isBlankAmongNumbers", TextSet.blanksAmongNumbers(inputs.missing()))
                + test("isInfinity", TextSet.INFINITY)
                + test("isMinusInfinity", TextSet.MINUS_INFINITY)
                + "\nfunction double[] missingNumbers() {\n    return "
                + DrlText.numbers(inputs.missing().numbers()) + ";\n}\n";
    }

    private static String test(String name, TextSet texts) {
        return "\nfunction boolean " + name + "(String text) {\n    return text.matches("
                + DrlText.literal(texts.regex()) + ");\n}\n";
    }

    /** An expression for an input's value. */
    String read(InputColumn input) {
        String column = DrlText.literal(inputs.source(input));
        String cell = "cell($s.getRow().getCells(), " + column + ")";
        String value =
                switch (input.type()) {
                    case NUMBER ->
                        "readNumber(" + column + ", " + cell + ", " + inputs.decimalCommas() + ", "
                                + DrlText.number(NumberColumn.BEYOND) + ")";
                    case DATE ->
                        "readDays(" + column + ", " + cell + ", " + DrlText.numbers(inputs.missingDays()) + ")";
                    case SEQUENCE -> DrlLetters.read(input, cell);
                    case TEXT ->
                        inputs.position(input) < 0
                                ? category(input) + "(" + cell + ")"
                                : "readLetter(" + cell + ", " + inputs.position(input) + ", "
                                        + DrlText.dictionary(CategoryLookup.letters(input.values())) + ", "
                                        + unseen(input) + ")";
                };
        return input.complete() ? "either(" + value + ", " + NEW + ")" : value;
    }

    private static String unseen(InputColumn input) {
        return switch (input.unseen()) {
            case NEW -> NEW;
            case POOLED -> DrlText.literal(TextColumn.POOL);
            case MISSING -> "null";
        };
    }

    /** Writes a function from a cell to its category, and gives its name. */
    private String category(InputColumn input) {
        CategoryLookup known = new CategoryLookup(input.values());
        String column = DrlText.literal(input.name());
        List<String> body = new ArrayList<>(List.of("if (cell == null) return null;", "String text = tidy(cell);"));
        if (!known.padded().isEmpty()) {
            body.add("if (!(cell instanceof String) && isAny(parse(text), " + DrlText.numbers(known.padded())
                    + ")) return needsText(" + column + ", cell);");
        }
        body.add("Object value = lookUp(text, " + DrlText.dictionary(known.texts(Fold.CANONICAL)) + ");");
        body.add("if (value == null && (isBlank(text) || isAny(parse(text), missingNumbers()))) return null;");
        find(body, "", "compatible(text)", known.texts(Fold.COMPATIBLE));
        find(body, "", "caseless(text)", known.texts(Fold.CASELESS));
        Map<String, String> numbers = new LinkedHashMap<>();
        known.numbers().forEach((number, value) -> numbers.put(Double.toHexString(number), value));
        String plain = known.zerosCount()
                ? " && text.matches(" + DrlText.literal(CategoryLookup.NOT_PADDED.regex()) + ")"
                : "";
        find(body, plain, "Double.toHexString(number(parse(text)))", numbers);
        if (!known.longCodes().isEmpty()) {
            find(body, plain, "text.replaceFirst(\"^0+\", \"\")", known.longCodes());
            body.add("if (value == null && Math.abs(number(parse(text))) >= " + DrlText.number(CategoryLookup.LONG_CODE)
                    + " && !text.matches(\"[0-9-]+\")) return needsText(" + column + ", cell);");
        }
        body.add("return either(value, " + unseen(input) + ");");
        return functions.function("Object category", "Object cell", body);
    }

    private static void find(List<String> body, String condition, String key, Map<String, String> values) {
        if (!values.isEmpty()) {
            body.add("if (value == null" + condition + ") value = lookUp(" + key + ", " + DrlText.dictionary(values)
                    + ");");
        }
    }
}
