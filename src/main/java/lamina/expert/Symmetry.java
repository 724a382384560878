package lamina.expert;

import java.util.List;
import lamina.table.Names;

/** Soft knowledge: the named operator takes one column to another. */
public record Symmetry(String name, String from, String to) implements Knowledge {
    @Override
    public List<String> columns() {
        return List.of(from, to);
    }

    @Override
    public String describe() {
        return Names.quote(name) + " takes the column " + Names.quote(from) + " to " + Names.quote(to);
    }
}
