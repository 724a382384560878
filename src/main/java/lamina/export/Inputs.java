package lamina.export;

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
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** The columns that a model reads, and with them the type of each term. */
final class Inputs {
    private final Map<String, InputColumn> read = new LinkedHashMap<>();

    Inputs(Model model) {
        Set<String> names = model.columns();
        model.inputs().stream()
                .filter(input -> names.contains(input.name()))
                .forEach(input -> read.put(input.name(), input));
    }

    /** In file order. */
    List<InputColumn> columns() {
        return List.copyOf(read.values());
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
    static List<String> words(List<String> values) {
        Categories categories = new Categories(values);
        return values.stream()
                .filter(value -> {
                    String other = StringUtils.swapCase(value);
                    int code = categories.code(other);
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
