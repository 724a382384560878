package lamina.table.format;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import lamina.table.ColumnType;
import org.jspecify.annotations.Nullable;

/** The records of a file in one format. */
public interface Lines {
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

    /** The separator of cells, which hints at the decimal mark. A comma stands for any format with decimal points. */
    default char separator() {
        return ',';
    }

    /** Which part of the file was read, if there was a choice. */
    default List<String> notes() {
        return List.of();
    }
}
