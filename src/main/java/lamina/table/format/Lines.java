package lamina.table.format;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import lamina.table.ColumnType;
import org.jspecify.annotations.Nullable;

/** The records of a file in one format. */
public interface Lines extends Closeable {
    /** The next record, or null at the end. */
    @Nullable
    Line next() throws IOException;

    /** The columns' names, in a format that declares them; else the records must show them. */
    default List<String> names() {
        return List.of();
    }

    /** The columns' types, in a format that declares them. */
    default Map<String, ColumnType> types() {
        return Map.of();
    }

    /** Whether the file stores this column as text, though it stores others as numbers or dates. */
    default boolean storesAsText(String column) {
        return false;
    }

    /** Whether each record is a row of the table, even if all its cells are empty. */
    default boolean hasOnlyRows() {
        return false;
    }

    /** The separator of cells, which hints at the decimal mark. A comma stands for any format with decimal points. */
    default char separator() {
        return ',';
    }

    /** Which part of the file was read, if there was a choice. */
    default List<String> notes() {
        return List.of();
    }

    /** Closes the files that the format opened itself. */
    @Override
    default void close() throws IOException {}
}
