package lamina.table;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which mark stands before the decimals. The other may stand between thousands. */
public enum DecimalMark {
    POINT,
    COMMA;

    public static DecimalMark of(char mark) {
        return mark == ',' ? COMMA : POINT;
    }

    /** Spreadsheets separate cells by semicolons where the comma is the decimal mark. */
    public static DecimalMark usualWith(char separator) {
        return separator == ';' ? COMMA : POINT;
    }

    /** The mark of a training file that had this separator too and showed one, or else null. */
    public static @Nullable DecimalMark inTraining(Reading reading, char separator) {
        NumberStyle style = reading.style();
        if (Objects.equals(reading.decimalCommaWith(), separator)) {
            return COMMA;
        }
        return style != null && Objects.equals(style.decimalPointWith(), separator) ? POINT : null;
    }

    public DecimalMark other() {
        return this == POINT ? COMMA : POINT;
    }
}
