package lamina.table.format;

import java.io.BufferedReader;
import java.io.IOException;
import lamina.table.InputException;
import lamina.table.Limits;
import lamina.table.Names;
import org.jspecify.annotations.Nullable;

/** Numbered lines of text, none of them longer than a row may be. */
final class TextLines {
    private static final int LONGEST = 40 * Limits.CELL_LENGTH;

    private final String file;
    private final BufferedReader text;
    private final StringBuilder line = new StringBuilder();
    private final char[] buffer = new char[1 << 13];
    private int at;
    private int end;
    private long number;
    private boolean afterReturn;

    TextLines(String file, BufferedReader text) {
        this.file = file;
        this.text = text;
    }

    /** The next line that is neither blank nor a comment, without spaces around it, or null. */
    @Nullable
    String next(String commentMark) throws IOException {
        while (readLine()) {
            String stripped = line.toString().strip();
            if (!stripped.isEmpty() && !stripped.startsWith(commentMark)) {
                return stripped;
            }
        }
        return null;
    }

    long number() {
        return number;
    }

    InputException refusal(String problem) {
        return new InputException(file + ":" + number + ": " + problem);
    }

    private boolean readLine() throws IOException {
        line.setLength(0);
        number++;
        while (at < end || refill()) {
            char c = buffer[at++];
            boolean secondHalf = afterReturn && c == '\n';
            afterReturn = c == '\r';
            if (c != '\r' && c != '\n') {
                line.append(c);
            } else if (!secondHalf) {
                return true;
            }
            if (line.length() > LONGEST) {
                throw refusal("this line is past the limit of " + Names.count(LONGEST, "character") + ". Shorten it.");
            }
        }
        return line.length() > 0;
    }

    private boolean refill() throws IOException {
        at = 0;
        end = text.read(buffer);
        return end > 0;
    }
}
