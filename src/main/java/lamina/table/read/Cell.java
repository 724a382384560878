package lamina.table.read;

import org.jspecify.annotations.Nullable;

/**
 * A cell's text, and what is known of it besides.
 *
 * @param number the number, if the file stores one here. Its text is then only for display, and is never parsed.
 */
public record Cell(String text, Kind kind, @Nullable Numeral number) {
    /** Whether the cell holds a value. */
    public enum Kind {
        /** A value, unless it is one of the spellings of a missing one. */
        PLAIN,
        /** A value even if it is spelt as missing ones usually are, such as a category NA that an ARFF file declares. */
        DECLARED,
        MISSING,
        /** A workbook's formula that has no saved value. */
        UNCALCULATED,
        /** A value that no cell can hold, such as a list. The text is the error for whoever reads it. */
        UNREADABLE
    }

    public static Cell of(String text) {
        return new Cell(text, Kind.PLAIN, null);
    }

    public static Cell missing(String text) {
        return new Cell(text, Kind.MISSING, null);
    }

    public static Cell unreadable(String problem) {
        return new Cell(problem, Kind.UNREADABLE, null);
    }

    public boolean isMissing() {
        return kind == Kind.MISSING;
    }

    /** The stored number, or else the one that the text spells with or without this unit after it, or null. */
    @Nullable
    Numeral numeral(String unit) {
        return number != null ? number : Numeral.parse(text, unit);
    }
}
