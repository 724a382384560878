package lamina.export;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import lamina.model.wording.Wording;
import org.apache.commons.lang3.StringUtils;

/**
 * Users' text in a rule file. Drools searches a consequence for words such as {@code insert(} before Java reads it, and
 * Java reads Unicode escapes even in comments, so nothing but harmless characters is ever written as it is.
 */
final class DrlText {
    private static final int COMMENT_LETTERS = 160;
    private static final int PAGE_LETTERS = 10_000;

    private DrlText() {}

    static String literal(String text) {
        StringBuilder out = new StringBuilder("\"");
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c < 128 && (Character.isLetterOrDigit(c) || " _.,+-".indexOf(c) >= 0)) {
                out.append(c);
            } else {
                out.append(String.format(Locale.ROOT, c < 128 ? "\\%03o" : "\\u%04x", (int) c));
            }
        }
        return out + "\"";
    }

    /**
     * Texts by their keys, for the helper {@code lookUp}. A Java class holds only so many constants, so they are joined
     * in a few long ones, by two characters that no tidied cell has.
     */
    static String dictionary(Map<String, String> values) {
        List<StringBuilder> pages = new ArrayList<>(List.of(new StringBuilder()));
        values.forEach((key, value) -> {
            if (pages.get(pages.size() - 1).length() > PAGE_LETTERS) {
                pages.add(new StringBuilder());
            }
            pages.get(pages.size() - 1).append('\0' + key + '\ufeff' + value);
        });
        return pages.stream()
                .map(page -> literal(page + "\0"))
                .collect(Collectors.joining(", ", "new String[] {", "}"));
    }

    static String comment(String text) {
        return "// "
                + StringUtils.abbreviate(text.replace('(', '[').replace(')', ']'), COMMENT_LETTERS)
                        .replaceAll("[^\\p{L}\\p{N} _.,:+<=>\\[\\]-]", "?");
    }

    static String number(double value) {
        return Wording.number(value) + "d";
    }

    static String numbers(List<Double> values) {
        return values.stream().map(DrlText::number).collect(Collectors.joining(", ", "new double[] {", "}"));
    }
}
