package lamina.table.read;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import lamina.table.DecimalMark;
import lamina.table.Names;
import org.jspecify.annotations.Nullable;

/** What some numbers show about their decimal mark. */
final class DecimalEvidence {
    /** A number such as 1,234, and its line. */
    record Doubt(String cell, long line) {
        String problem(String column) {
            return "column " + Names.quote(column) + " has " + Names.quote(cell)
                    + ", whose mark may stand before decimals or between thousands."
                    + " Name the decimal mark: --decimal point or --decimal comma.";
        }
    }

    private final Set<DecimalMark> shown = EnumSet.noneOf(DecimalMark.class);
    private final Map<DecimalMark, Doubt> doubts = new EnumMap<>(DecimalMark.class);

    void add(Numeral numeral, String cell, long line) {
        DecimalMark mark = DecimalMark.of(numeral.mark());
        if (numeral.doubtful()) {
            if (!doubts.containsKey(mark)) {
                doubts.put(mark, new Doubt(cell, line));
            }
        } else if (numeral.mark() != Numeral.NO_MARK) {
            shown.add(mark);
        }
    }

    void addShown(DecimalEvidence other) {
        shown.addAll(other.shown);
    }

    /** The one decimal mark that the numbers show beyond doubt, or null if they show none or both. */
    @Nullable
    DecimalMark shown() {
        return shown.size() == 1 ? shown.iterator().next() : null;
    }

    /** A doubtful number with this mark, or null. */
    @Nullable
    Doubt doubt(DecimalMark mark) {
        return doubts.get(mark);
    }
}
