package lamina.table;

/** The largest table that lamina reads. */
public final class Limits {
    /** To learn from. A file to predict may have any number. */
    public static final int ROWS = 20_000_000;

    /** How many rows one row may stand for. */
    public static final long COUNT = 100_000_000_000L;

    public static final int COLUMNS = 20_000;
    public static final int CELL_LENGTH = 2_000_000;

    /** How many of a sequence's first places are also columns of their own, and how many cells those may have. */
    public static final int PLACES = 1_000;

    public static final long PLACE_CELLS = 25_000_000;

    /** In one input column of categories. */
    public static final int DISTINCT_VALUES = 10_000;

    public static final int CLASSES = 200;

    private Limits() {}
}
