package lamina.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column that a model reads.
 *
 * @param values for text, the values that training saw in columns of its kind; any other counts as missing
 * @param place where it sits on the layout, if there is one
 */
public record InputColumn(
        String name,
        Type type,
        List<String> values,
        @Nullable Place place) {
    /** How its cells are read. A date is a number: days since 1970-01-01. */
    public enum Type {
        NUMBER,
        DATE,
        TEXT
    }

    /** A place on a layout: x grows to the right and y downwards. */
    public record Place(int x, int y) {}
}
