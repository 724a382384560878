package lamina.table;

/** The largest table that lamina reads. */
public final class Limits {
    /** To learn from. A file to predict may have any number. */
    static final int ROWS = 20_000_000;

    /** How many rows one row may stand for. */
    static final long COUNT = 100_000_000_000L;

    public static final int COLUMNS = 20_000;
    static final int CELL_LENGTH = 100_000;
    /** In one input column of categories. */
    static final int DISTINCT_VALUES = 10_000;

    static final int CLASSES = 200;

    private Limits() {}
}
