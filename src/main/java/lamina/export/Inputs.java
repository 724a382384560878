package lamina.export;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import lamina.model.InputColumn;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.Term;
import lamina.table.Categories;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.Numeral;
import lamina.table.Reading;
import lamina.table.Sequences;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** The columns that a model reads, and with them the type of each term. */
final class Inputs {
    private final Map<String, InputColumn> read = new LinkedHashMap<>();
    private final Reading reading;

    Inputs(Model model) {
        reading = model.reading();
        Set<String> names = model.columns();
        model.inputs().stream()
                .filter(input -> names.contains(input.name()))
                .forEach(input -> read.put(input.name(), input));
    }

    /** In file order. */
    List<InputColumn> columns() {
        return List.copyOf(read.values());
    }

    /** The column of the user's table that holds an input: its own, or the sequence that it is a letter of. */
    String source(InputColumn input) {
        return position(input) < 0 ? input.name() : Objects.requireNonNull(reading.sequence());
    }

    /** An input's position in the sequence, from 0, or -1 if it is a column of its own. */
    int position(InputColumn input) {
        return reading.sequence() == null ? -1 : Sequences.position(reading.sequence(), input.name());
    }

    boolean decimalCommas() {
        return reading.decimalCommaWith() != null;
    }

    /** The numbers, such as -999, that stood for a missing value in training. */
    List<Double> missingNumbers() {
        return reading.missing().stream()
                .map(text -> NumberUtils.toDouble(text, Double.NaN))
                .filter(Double::isFinite)
                .toList();
    }

    /** The dates, such as 1900-01-01, that stood for a missing value in training. */
    List<Double> missingDays() {
        List<Double> days = new ArrayList<>();
        for (String text : reading.missing()) {
            try {
                days.add((double) LocalDate.parse(text).toEpochDay());
            } catch (DateTimeParseException notADate) {
                // Only a date can stand for a missing date.
            }
        }
        return days;
    }

    /** Whether a term's value is a text and not a number. */
    boolean text(Term term) {
        if (term instanceof Term.Input input) {
            return Objects.requireNonNull(read.get(input.column())).type() == InputColumn.Type.TEXT;
        }
        return term instanceof Term.Swap || (term instanceof Term.Named named && text(named.of()));
    }

    /** The categories that a number finds, as 1.0 finds the category 1, by their value. */
    static Map<Double, String> numbers(List<String> values) {
        Categories categories = new Categories(values);
        Map<Double, String> numbers = new LinkedHashMap<>();
        for (String value : values) {
            double number = NumberUtils.toDouble(value, Double.NaN) + 0.0;
            int code = Double.isFinite(number) ? categories.code(Numeral.spell(number)) : Categories.UNSEEN;
            if (code != Categories.UNSEEN) {
                numbers.put(number, values.get(code));
            }
        }
        return numbers;
    }

    /** The categories that are found in any letter case. */
    List<String> words(InputColumn input) {
        List<String> values = input.values();
        Categories categories = new Categories(values);
        return values.stream()
                .filter(value -> {
                    String other = StringUtils.swapCase(value);
                    int code = categories.code(position(input) < 0 ? other : Sequences.speltAs(other, values));
                    return !other.equals(value)
                            && code != Categories.UNSEEN
                            && values.get(code).equals(value);
                })
                .toList();
    }

    /** The columns that an export gives: those that are kept, then those of {@code predict}. */
    static List<String> resultColumns(Target target, List<String> keep) {
        List<String> names = new ArrayList<>(keep);
        names.add("prediction");
        target.classes().forEach(label -> names.add("p(" + label + ")"));
        for (String name : keep) {
            if (Collections.frequency(names, name) > 1) {
                throw new InputException("--keep: the result would have two columns called " + Names.quote(name)
                        + ". Keep each column once, and none that is named as a prediction's columns are.");
            }
        }
        return names;
    }
}
