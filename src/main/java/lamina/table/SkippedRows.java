package lamina.table;

import java.util.stream.Stream;

/** Counts the rows that were skipped for one reason. */
final class SkippedRows {
    private final String reason;
    private long count;
    private long first;

    SkippedRows(String reason) {
        this.reason = reason;
    }

    void add(long line) {
        first = count++ == 0 ? line : first;
    }

    long count() {
        return count;
    }

    /** A note, if any were skipped. */
    Stream<String> note() {
        return count == 0
                ? Stream.empty()
                : Stream.of("Skipped " + Names.count(count, "row") + " " + reason
                        + (count == 1 ? " (line " : " (from line ") + first + ").");
    }
}
