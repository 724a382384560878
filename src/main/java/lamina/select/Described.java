package lamina.select;

import java.util.Locale;

/** A fact that can stand in a lineage. Other facts are context, and a lineage does not follow them. */
public interface Described {
    /** The fact in words, with its evidence. */
    String describe();

    /** An assurance in words. */
    static String assurance(double nats) {
        return String.format(Locale.ROOT, "assurance %.1f", nats);
    }
}
