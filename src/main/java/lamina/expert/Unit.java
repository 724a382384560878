package lamina.expert;

import lamina.table.Names;

/** Hard knowledge: columns of different units are never overlaid, summed or compared. */
public record Unit(String column, String unit) implements AboutColumn {
    @Override
    public String describe() {
        return Names.quote(column) + " is in " + Names.quote(unit);
    }
}
