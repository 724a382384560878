package lamina.expert;

import java.util.List;
import lamina.table.Names;

/** Hard knowledge: the order of a text column's values, least first. */
public record Order(String column, List<?> values) implements AboutColumn {
    public Order {
        values = Knowledge.copy(values);
    }

    @Override
    public String describe() {
        return Names.quote(column) + " has the order " + Knowledge.spell(values);
    }
}
