package lamina.expert;

import lamina.table.Names;

/** Hard knowledge: the column is above 0, so its direction in a ratio is certain. Any other number counts as missing. */
public record Positive(String column) implements AboutColumn {
    @Override
    public String describe() {
        return Names.quote(column) + " is above 0";
    }
}
