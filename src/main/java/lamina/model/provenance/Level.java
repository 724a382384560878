package lamina.model.provenance;

import java.util.Locale;

/** What kind of knowledge a feature came from. */
public enum Level {
    PATTERN,
    CLASS,
    GROUP,
    RELATION,
    FORMULA,
    DERIVED;

    /** The name that users read. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
