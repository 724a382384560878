package lamina.table.format;

import java.util.stream.Stream;
import lamina.table.Names;

/** Counts the rows that were skipped for one reason. */
public final class SkippedRows {
    private final String reason;
    private long count;
    private long first;

    public SkippedRows(String reason) {
        this.reason = reason;
    }

    public void add(long line) {
        first = count++ == 0 ? line : first;
    }

    public long count() {
        return count;
    }

    /** A note, if any were skipped. */
    public Stream<String> note() {
        return count == 0
                ? Stream.empty()
                : Stream.of("Skipped " + Names.count(count, "row") + " " + reason
                        + (count == 1 ? " (line " : " (from line ") + first + ").");
    }
}
