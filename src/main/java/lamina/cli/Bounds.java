package lamina.cli;

import java.util.Locale;
import lamina.table.InputException;

/** The range of a numeric option. */
public final class Bounds {
    private Bounds() {}

    public static int within(String option, int value, int least, int most) {
        if (value < least || value > most) {
            throw new InputException(
                    String.format(Locale.ROOT, "%s %d: give a number from %d to %,d.", option, value, least, most));
        }
        return value;
    }
}
