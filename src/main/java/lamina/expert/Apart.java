package lamina.expert;

import java.util.List;
import lamina.table.Names;

/** Hard knowledge: no feature reads both columns. */
public record Apart(String column, String other) implements Knowledge {
    @Override
    public List<String> columns() {
        return List.of(column, other);
    }

    @Override
    public String describe() {
        return "no feature reads both " + Names.quote(column) + " and " + Names.quote(other);
    }
}
