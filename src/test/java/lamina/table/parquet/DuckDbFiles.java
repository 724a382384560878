package lamina.table.parquet;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.commons.lang3.ArrayUtils;

/** Has DuckDB write the files that tests read. */
public final class DuckDbFiles {
    private DuckDbFiles() {}

    public static Path parquet(Path file, String query, String... options) {
        return write(file, query, String.join(", ", ArrayUtils.addFirst(options, "FORMAT parquet")));
    }

    public static Path csv(Path file, String query) {
        return write(file, query, "FORMAT csv");
    }

    private static Path write(Path file, String query, String options) {
        try (Connection database = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = database.createStatement()) {
            statement.execute("SET threads = 1; COPY (" + query + ") TO '" + file + "' (" + options + ")");
            return file;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
