package lamina.table;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Categories: each row's code is an index into the values, which stand in order of first appearance, or -1. */
public record TextColumn(String name, List<String> values, int[] codes) implements Column, Serializable {
    public static final int MISSING = -1;

    /** The one value that stands for all those that are too rare to be named. */
    public static final String POOL = "(rare)";

    /** A column of these cells, where null is a missing value. */
    public static TextColumn of(String name, List<? extends @Nullable String> cells) {
        Map<String, Integer> seen = new LinkedHashMap<>();
        int[] codes = new int[cells.size()];
        for (int row = 0; row < codes.length; row++) {
            String cell = cells.get(row);
            codes[row] = cell == null ? MISSING : seen.computeIfAbsent(cell, unused -> seen.size());
        }
        return new TextColumn(name, List.copyOf(seen.keySet()), codes);
    }

    @Override
    public TextColumn named(String other) {
        return new TextColumn(other, values, codes);
    }

    @Override
    public int size() {
        return codes.length;
    }

    @Override
    public @Nullable String value(int row) {
        return codes[row] == MISSING ? null : values.get(codes[row]);
    }

    /** Keeps only the values that occur at these rows, so that other rows leave no trace. */
    @Override
    public TextColumn select(int[] rows) {
        int[] selected = new int[rows.length];
        Arrays.setAll(selected, row -> codes[rows[row]]);
        return renumbered(name, values, selected);
    }

    /** Renumbers the codes, in place, in order of first appearance, and keeps the values that occur. */
    public static TextColumn renumbered(String name, List<String> values, int[] codes) {
        int[] places = new int[values.size()];
        Arrays.fill(places, MISSING);
        List<String> kept = new ArrayList<>();
        for (int row = 0; row < codes.length; row++) {
            int code = codes[row];
            if (code != MISSING) {
                if (places[code] == MISSING) {
                    places[code] = kept.size();
                    kept.add(values.get(code));
                }
                codes[row] = places[code];
            }
        }
        return new TextColumn(name, List.copyOf(kept), codes);
    }
}
