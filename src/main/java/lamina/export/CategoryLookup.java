package lamina.export;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.table.Categories;
import lamina.table.Sequences;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** The spellings under which {@link Categories} finds each of a column's values, as tables that an export can hold. */
final class CategoryLookup {
    /** From here up, two whole numbers may be one double, or be spelt alike by an engine. */
    static final double LONG_CODE = 1e15;

    /** All texts but codes such as 007. */
    static final TextSet NOT_PADDED = TextSet.of("[^0]*", "0", "*[^0-9]*");

    private final Map<Fold, Map<String, String>> texts = new EnumMap<>(Fold.class);
    private final Map<Double, String> numbers = new LinkedHashMap<>();
    private final List<Double> padded = new ArrayList<>();
    private final Map<String, String> longCodes = new LinkedHashMap<>();
    private final Categories categories;

    CategoryLookup(List<String> values) {
        categories = new Categories(values);
        for (Fold fold : Fold.values()) {
            texts.put(fold, new LinkedHashMap<>());
        }
        values.forEach(value -> texts(Fold.CANONICAL).put(value, value));
        Map<String, Long> uses = values.stream().collect(Collectors.groupingBy(categories::key, Collectors.counting()));
        for (String value : values) {
            texts(Fold.CANONICAL).putIfAbsent(Fold.CANONICAL.apply(value), value);
            boolean alone = uses.getOrDefault(categories.key(value), 0L) == 1;
            if (alone) {
                addTexts(value);
            }
            double number = value.matches(".*[0-9.]") ? NumberUtils.toDouble(value, Double.NaN) + 0.0 : Double.NaN;
            if (Double.isFinite(number)) {
                addNumber(value, number, alone);
            }
        }
    }

    private void addTexts(String value) {
        String key = categories.key(value);
        for (String spelling : key.matches("(?s).*\\p{L}") ? List.of(key, key + ".") : List.of(key)) {
            if (categories.key(spelling).equals(key)) {
                Fold fold = hasOtherCase(spelling) ? Fold.CASELESS : Fold.COMPATIBLE;
                texts(fold).putIfAbsent(fold.apply(spelling), value);
            }
        }
    }

    private boolean hasOtherCase(String spelling) {
        String key = categories.key(spelling);
        return IntStream.range(0, spelling.length())
                .filter(at -> Character.toUpperCase(spelling.charAt(at)) != spelling.charAt(at))
                .mapToObj(at -> spelling.substring(0, at)
                        + Character.toUpperCase(spelling.charAt(at))
                        + spelling.substring(at + 1))
                .anyMatch(other -> categories.key(other).equals(key));
    }

    private void addNumber(String value, double number, boolean alone) {
        if (zerosCount() && !value.matches(NOT_PADDED.regex())) {
            padded.add(number);
        } else if (alone && Math.abs(number) >= LONG_CODE) {
            longCodes.put(new BigDecimal(value.trim()).stripTrailingZeros().toPlainString(), value);
        } else if (alone) {
            numbers.put(number, value);
        }
    }

    /** The values that a letter of a sequence finds. */
    static Map<String, String> letters(List<String> values) {
        Map<String, String> letters = new LinkedHashMap<>();
        for (String value : values) {
            for (String letter : List.of(value, StringUtils.swapCase(value))) {
                if (Sequences.speltAs(letter, values).equals(value)) {
                    letters.put(letter, value);
                }
            }
        }
        return letters;
    }

    /** The values that a text finds once it is folded. The folds are tried in order. */
    Map<String, String> texts(Fold fold) {
        return Objects.requireNonNull(texts.get(fold));
    }

    /** The values that a number finds, as 1.0 finds the category 1. */
    Map<Double, String> numbers() {
        return numbers;
    }

    /** Whether 007 and 7 are different values here. */
    boolean zerosCount() {
        return !categories.key("007").equals(categories.key("7"));
    }

    /** If so, the numbers that a loader may have made of the codes with zeros in front. */
    List<Double> padded() {
        return padded;
    }

    /** The values that are numbers with more digits than a double keeps, by those digits. */
    Map<String, String> longCodes() {
        return longCodes;
    }

    boolean numeric() {
        return !(numbers.isEmpty() && padded.isEmpty() && longCodes.isEmpty());
    }
}
