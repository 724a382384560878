package lamina.table.read;

import java.util.LinkedHashMap;
import java.util.Map;
import lamina.table.Names;
import lamina.table.NumberStyle;
import lamina.table.ReadOptions;
import lamina.table.Reading;
import lamina.table.format.DataFile;

/**
 * Checks that a column's numbers are on one scale: in one currency, and either percentages or not. A bare number is
 * taken to be in the column's currency or unit. Among percentages it is not, since 30 may mean 30% or 3000%.
 */
final class UnitCheck {
    private static final String PERCENT_OR_FRACTION = "% or fraction";
    private static final String FRACTION = "fraction";

    private record Example(String text, long line) {}

    /** The first number of each form: with a symbol, bare and at most 1 in size, or bare (""). */
    private final Map<String, Example> forms = new LinkedHashMap<>();

    private boolean storedFractions;
    /** Spares most cells a look-up. */
    private boolean bothBareForms;

    /** Takes one of the column's numbers, and says whether it is the first of its form. */
    boolean add(Numeral numeral, Cell cell, long line) {
        double size = Math.abs(numeral.value());
        boolean bare = numeral.symbol().isEmpty();
        String form = bare && size <= 1 ? FRACTION : numeral.symbol();
        if ((bare && bothBareForms) || size == 0 || Double.isInfinite(size) || forms.containsKey(form)) {
            return false;
        }
        boolean stored = cell.number() != null;
        storedFractions |= stored && form.equals(Numeral.PERCENT);
        forms.put(form, new Example(stored ? numeral.shown() : cell.text(), line));
        bothBareForms = forms.containsKey("") && forms.containsKey(FRACTION);
        return true;
    }

    /** The column's symbol, as {@link NumberStyle} records it, or "". */
    String symbol() {
        if (forms.containsKey(Numeral.PERCENT)) {
            return storedFractions || forms.containsKey(FRACTION) ? PERCENT_OR_FRACTION : Numeral.PERCENT;
        }
        return forms.keySet().stream().filter(form -> !isBare(form)).findFirst().orElse("");
    }

    /** Refuses a number that is on another scale than the column's in training, or than its first. */
    void check(DataFile file, ReadOptions options, String column) {
        String trained = trained(options.earlier(), column);
        boolean known = options.known.containsKey(column) || !trained.isEmpty();
        if (known && options.earlier().style() == null) {
            return;
        }
        boolean own = !known || (trained.isEmpty() && !forms.containsKey(Numeral.PERCENT));
        String expected = own ? symbol() : trained;
        forms.forEach((form, example) -> {
            if (!fits(form, expected)) {
                throw file.refusal(example.line(), problem(column, example.text(), expected, !own));
            }
        });
    }

    /** Refuses a text that is no number for a model's column, if that is because of the unit after it. */
    static void refuseOtherUnit(DataFile file, ReadOptions options, String column, String text, long line) {
        if (options.known.containsKey(column) && ColumnProfile.hasUnit(text)) {
            throw file.refusal(line, problem(column, text, trained(options.earlier(), column), true));
        }
    }

    private static String trained(Reading reading, String column) {
        NumberStyle style = reading.style();
        return reading.units()
                .getOrDefault(column, style == null ? "" : style.symbols().getOrDefault(column, ""));
    }

    private static boolean fits(String form, String expected) {
        return switch (expected) {
            case "" -> !form.equals(Numeral.PERCENT);
            case Numeral.PERCENT -> form.equals(Numeral.PERCENT);
            case PERCENT_OR_FRACTION -> form.equals(Numeral.PERCENT) || form.equals(FRACTION);
            default -> form.equals(expected) || isBare(form);
        };
    }

    private static boolean isBare(String form) {
        return form.isEmpty() || form.equals(FRACTION);
    }

    private static String problem(String column, String cell, String expected, boolean inTraining) {
        boolean percent = expected.startsWith(Numeral.PERCENT);
        return "column " + Names.quote(column) + (inTraining ? " was learned from " : " holds ")
                + (percent ? "percentages" : expected.isEmpty() ? "plain numbers" : "amounts in " + expected)
                + ", but here it has " + Names.quote(cell) + ". "
                + (percent
                        ? "Write each as a percentage, such as 30%."
                        : expected.isEmpty()
                                ? "Write each as a plain number, on the training file's scale."
                                : "Convert each to " + expected + ".");
    }
}
