package lamina.table.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import lamina.table.DecimalMark;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;

/**
 * A column's cells while its type is still open. Each distinct text is kept once. When there are too many for
 * categories, further numbers are kept as numbers alone, so that a cell takes eight bytes.
 */
public final class RawColumn {
    private static final int SPELT_NUMBERS = 256;
    private static final int CHUNK = 512;
    /** A packed cell is a double's bits, or the index of a text under this NaN prefix. */
    private static final long TEXT = 0x7ff8_0000_0000_0000L;

    /** A distinct cell, where it first stands, and in how many rows. */
    static final class Spelling {
        final Cell cell;
        final String text;
        final int index;
        final long line;
        boolean missing;
        int rows;

        Spelling(Cell cell, int index, long line) {
            this.cell = cell;
            this.text = cell.text();
            this.index = index;
            this.line = line;
            this.missing = cell.isMissing();
        }
    }

    private final String name;
    private final boolean onlyText;
    private final Map<Cell, Spelling> spellings = new LinkedHashMap<>();
    private final List<long[]> chunks = new ArrayList<>();
    private final DecimalEvidence marks = new DecimalEvidence();
    private final UnitCheck unitCheck = new UnitCheck();
    private final CodeDetector codeDetector = new CodeDetector();
    private final BitSet doubtfulPoints = new BitSet();
    private final BitSet doubtfulCommas = new BitSet();
    private long[] chunk = new long[0];
    private int size;
    private int unspelt;
    private boolean storedNumbers;

    RawColumn(String name, boolean onlyText) {
        this.name = name;
        this.onlyText = onlyText;
    }

    void add(Cell cell, long line) {
        if (size % CHUNK == 0) {
            chunk = new long[CHUNK];
            chunks.add(chunk);
        }
        chunk[size % CHUNK] = pack(cell, line);
        size++;
    }

    private long pack(Cell cell, long line) {
        boolean spelt =
                onlyText || spellings.size() < SPELT_NUMBERS || cell.isMissing() || CodeDetector.isPadded(cell.text());
        Numeral numeral = spelt ? null : cell.numeral("");
        if (numeral != null && Math.abs(numeral.value()) < 1e15) {
            note(numeral, cell, line, 1);
            if (numeral.doubtful()) {
                (numeral.mark() == '.' ? doubtfulPoints : doubtfulCommas).set(size);
            }
            unspelt++;
            return Double.doubleToRawLongBits(numeral.value());
        }
        Spelling spelling = spellings.get(cell);
        if (spelling == null) {
            spelling = new Spelling(cell, spellings.size(), line);
            spellings.put(cell, spelling);
        }
        spelling.rows++;
        return TEXT | spelling.index;
    }

    public String name() {
        return name;
    }

    Collection<Spelling> spellings() {
        return spellings.values();
    }

    /** How many cells are kept as numbers alone. */
    int unspelt() {
        return unspelt;
    }

    /** Takes note of a number in this many rows. Those kept as numbers alone have been noted already. */
    void note(Numeral numeral, Cell cell, long line, int rows) {
        marks.add(numeral, cell.text(), line);
        unitCheck.add(numeral, cell, line);
        codeDetector.add(numeral, cell.text(), rows);
        storedNumbers |= cell.number() != null;
    }

    DecimalEvidence marks() {
        return marks;
    }

    UnitCheck unitCheck() {
        return unitCheck;
    }

    boolean holdsCodes() {
        return codeDetector.holdsCodes(name);
    }

    /** Whether the file stores some of these cells as numbers, and not as text. */
    boolean hasStoredNumbers() {
        return storedNumbers;
    }

    /** The column as numbers, given the number of each text. This uses the cells up. */
    NumberColumn numbers(ToDoubleFunction<Spelling> reader, DecimalMark decimal) {
        double[] values = spellings.values().stream().mapToDouble(reader).toArray();
        double[] numbers = new double[size];
        for (int row = 0; row < size; row++) {
            long cell = chunks.get(row / CHUNK)[row % CHUNK];
            numbers[row] = (cell & TEXT) == TEXT ? values[(int) cell] : Double.longBitsToDouble(cell);
        }
        (decimal == DecimalMark.POINT ? doubtfulCommas : doubtfulPoints)
                .stream().forEach(row -> numbers[row] = Numeral.grouped(numbers[row]));
        chunks.clear();
        return new NumberColumn(name, numbers);
    }

    /** Gives the cells that are kept as numbers a spelling again, for a column that turns out to be text. */
    void spellNumbers() {
        for (int row = 0; unspelt > 0; row++) {
            long[] cells = chunks.get(row / CHUNK);
            if ((cells[row % CHUNK] & TEXT) != TEXT) {
                Spelling spelling = spellings.computeIfAbsent(
                        Cell.of(Numeral.spell(Double.longBitsToDouble(cells[row % CHUNK]))),
                        cell -> new Spelling(cell, spellings.size(), 0));
                spelling.rows++;
                cells[row % CHUNK] = TEXT | spelling.index;
                unspelt--;
            }
        }
    }

    /** The column as categories, given the category of each text that is not missing. This uses the cells up. */
    public TextColumn text(UnaryOperator<String> category) {
        Map<String, Integer> values = new LinkedHashMap<>();
        int[] codeOf = spellings.values().stream()
                .mapToInt(spelling -> spelling.missing
                        ? TextColumn.MISSING
                        : values.computeIfAbsent(category.apply(spelling.text), unused -> values.size()))
                .toArray();
        int[] codes = new int[size];
        Arrays.setAll(codes, row -> codeOf[(int) chunks.get(row / CHUNK)[row % CHUNK]]);
        chunks.clear();
        return TextColumn.renumbered(name, List.copyOf(values.keySet()), codes);
    }
}
