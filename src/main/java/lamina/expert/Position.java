package lamina.expert;

import java.util.List;
import lamina.model.InputColumn;
import lamina.table.Names;

/** Soft knowledge: where a column sits. The coordinates must be whole, but are not ints, since MVEL would silently drop a fraction. */
public record Position(String column, Object x, Object y) implements AboutColumn {
    private static final int FURTHEST = 10_000;

    public InputColumn.Place place() {
        return new InputColumn.Place(whole(x), whole(y));
    }

    private int whole(Object coordinate) {
        if (coordinate instanceof Number number
                && number.doubleValue() == number.intValue()
                && Math.abs(number.doubleValue()) <= FURTHEST) {
            return number.intValue();
        }
        throw new KnowledgeException(
                this, describe() + ", but a place is two whole numbers, of at most " + FURTHEST + ".");
    }

    @Override
    public String describe() {
        return Names.quote(column) + " sits at " + Knowledge.spell(List.of(x, y));
    }
}
