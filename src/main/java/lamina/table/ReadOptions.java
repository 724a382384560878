package lamina.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How to read a file, and the parts that its columns play. Whatever is not set is decided from the file. */
public final class ReadOptions {
    @Nullable
    String target;

    @Nullable
    Task task;

    @Nullable
    String weight;

    @Nullable
    String group;

    List<String> ignore = List.of();

    /** The column to predict. The default is the last. */
    public ReadOptions target(@Nullable String column) {
        target = column;
        return this;
    }

    public ReadOptions task(@Nullable Task value) {
        task = value;
        return this;
    }

    public ReadOptions weight(@Nullable String column) {
        weight = column;
        return this;
    }

    public ReadOptions group(@Nullable String column) {
        group = column;
        return this;
    }

    public ReadOptions ignore(List<String> columns) {
        ignore = List.copyOf(columns);
        return this;
    }
}
