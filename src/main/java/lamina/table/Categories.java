package lamina.table;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import lamina.table.read.CodeDetector;
import lamina.table.read.Numeral;

/** Finds a category by its value, however it is spelt: {@code 1} is {@code 1.0}, and {@code YES} is {@code yes}. */
public final class Categories {
    /** The code of a text that is none of the categories. */
    public static final int UNSEEN = -1;

    private static final Set<Set<String>> ANSWERS = Set.of(Set.of("y", "n"), Set.of("t", "f"), Set.of("m", "f"));

    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, Integer> loose = new HashMap<>();

    private final boolean answers;
    private final boolean zerosCount;

    public Categories(List<String> values) {
        answers = areAnswerLetters(values);
        Map<String, Long> alike =
                values.stream().collect(Collectors.groupingBy(value -> key(value, answers), Collectors.counting()));
        zerosCount = values.stream()
                .anyMatch(value -> CodeDetector.isPadded(value) && alike.getOrDefault(key(value, answers), 0L) > 1);
        for (int code = 0; code < values.size(); code++) {
            exact.putIfAbsent(values.get(code), code);
            loose.merge(key(values.get(code)), code, (first, second) -> UNSEEN);
        }
    }

    /** The index of the one category that this text spells, or {@link #UNSEEN}. */
    public int code(String text) {
        Integer code = exact.get(text);
        return code != null ? code : loose.getOrDefault(key(text), UNSEEN);
    }

    /** 7 finds the code 007, since spreadsheets drop such zeros, unless two categories differ in nothing else. */
    public String key(String text) {
        return zerosCount && CodeDetector.isPadded(text) ? text : key(text, answers);
    }

    /** Whether a column's only single letters are Y and N, T and F, or M and F, whose case means nothing. */
    public static boolean areAnswerLetters(List<String> values) {
        return ANSWERS.contains(values.stream()
                .filter(value -> value.length() == 1 && Character.isLetter(value.charAt(0)))
                .map(value -> value.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet()));
    }

    /** What all spellings of one category have in common. */
    public static String key(String text, boolean answerLetters) {
        String number = Numeral.canonical(text);
        if (number != null) {
            return number;
        }
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKC);
        if (plain.length() > 2 && plain.endsWith(".") && Character.isLetter(plain.charAt(plain.length() - 2))) {
            plain = plain.substring(0, plain.length() - 1);
        }
        return isWord(plain) || (answerLetters && plain.length() == 1) ? plain.toLowerCase(Locale.ROOT) : plain;
    }

    /** In a short code, such as a piece (b, B) or a genotype (aa, Aa), the case of a letter carries meaning. */
    private static boolean isWord(String text) {
        return text.codePoints().filter(Character::isLetter).limit(3).count() == 3
                || text.equalsIgnoreCase("no")
                || text.equalsIgnoreCase("on")
                || text.equalsIgnoreCase("ok");
    }
}
