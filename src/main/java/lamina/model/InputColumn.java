package lamina.model;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import lamina.table.Column;
import lamina.table.NumberColumn;
import lamina.table.SequenceColumn;
import lamina.table.Sequences;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/**
 * A column that a model reads.
 *
 * @param values for text, the values that training saw in columns of its kind; for a sequence, its letters
 * @param place where it sits on the layout, if there is one
 * @param complete whether training had no missing value here, so that one is a new value
 * @param unseen what a text outside {@code values} counts as
 */
public record InputColumn(
        String name,
        Type type,
        List<String> values,
        @Nullable Place place,
        boolean complete,
        Unseen unseen) {
    /** How its cells are read. A date is a number: days since 1970-01-01. */
    public enum Type {
        NUMBER,
        DATE,
        TEXT,
        SEQUENCE
    }

    /** A new value; the pool of rare values, {@link TextColumn#POOL}; or a missing value. */
    public enum Unseen {
        NEW,
        POOLED,
        MISSING
    }

    /** A place on a layout: x grows to the right and y downwards. */
    public record Place(int x, int y) {}

    /** A column in which no value is new. */
    public InputColumn(String name, Type type, List<String> values, @Nullable Place place) {
        this(name, type, values, place, false, Unseen.MISSING);
    }

    /** A training column, with the values of its kind. */
    public static InputColumn of(Column column, List<String> values, @Nullable Place place) {
        return new InputColumn(
                        column.name(),
                        column instanceof SequenceColumn
                                ? Type.SEQUENCE
                                : column instanceof TextColumn ? Type.TEXT : Type.NUMBER,
                        List.of(),
                        place,
                        true,
                        Unseen.NEW)
                .having(column, values);
    }

    /** This column, having been trained on further cells, which bring these values. */
    public InputColumn having(Column cells, List<String> more) {
        boolean blanks =
                (cells instanceof SequenceColumn sequence ? sequence.strings() : cells) instanceof TextColumn text
                        ? Arrays.stream(text.codes()).anyMatch(code -> code == TextColumn.MISSING)
                        : Arrays.stream(((NumberColumn) cells).numbers()).anyMatch(Double::isNaN);
        List<String> all =
                Stream.concat(values.stream(), more.stream()).distinct().toList();
        return new InputColumn(
                name, type, all, place, complete && !blanks, all.contains(TextColumn.POOL) ? Unseen.POOLED : unseen);
    }

    /** This column, as if training had had blanks in it. */
    public InputColumn withBlanks() {
        return new InputColumn(name, type, values, place, false, unseen);
    }

    InputColumn asDate() {
        return new InputColumn(name, Type.DATE, values, place, complete, unseen);
    }

    /** Whether training gives no ground to say anything of a cell: a number, a text, or null. */
    public boolean isNew(@Nullable Object cell) {
        return read(cell) == null && (complete || (cell != null && unseen == Unseen.NEW));
    }

    /** A cell as the features read it. */
    public @Nullable Object read(@Nullable Object cell) {
        if (cell instanceof String text && type == Type.SEQUENCE) {
            return Sequences.text(Sequences.spelt(text, values));
        } else if (cell instanceof String text && !values.contains(text)) {
            return unseen == Unseen.POOLED ? TextColumn.POOL : null;
        }
        return cell instanceof Double number ? (Object) NumberColumn.bounded(number) : cell;
    }
}
