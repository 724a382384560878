package lamina.export;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import lamina.model.wording.Wording;
import org.apache.commons.lang3.StringUtils;

/**
 * Users' text in a rule file. Drools searches a consequence for words such as {@code insert(} before Java reads it, and
 * Java reads Unicode escapes even in comments, so nothing but harmless characters is ever written as it is.
 */
final class DrlText {
    private static final int COMMENT_LETTERS = 160;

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
