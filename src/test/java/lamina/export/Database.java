package lamina.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lamina.explain.Samples;
import lamina.model.Model;
import lamina.model.Target;
import lamina.table.Column;
import lamina.table.Table;
import lamina.table.TextColumn;

/** An engine behind JDBC. */
record Database(Dialect dialect, Connection connection) implements Engine {
    static Database inMemory(Dialect dialect) throws SQLException {
        return new Database(
                dialect,
                DriverManager.getConnection(
                        dialect == Dialect.DUCKDB
                                ? "jdbc:duckdb:"
                                : "jdbc:sqlite::memory:?limit_sql_length=100000000"));
    }

    @Override
    public List<Map<String, Object>> score(Model model, Table table) throws SQLException {
        run("DROP TABLE IF EXISTS data");
        run(table.columns().stream()
                .map(column -> '"'
                        + column.name().replace("\"", "\"\"")
                        + (column instanceof TextColumn ? "\" TEXT" : "\" DOUBLE PRECISION"))
                .collect(Collectors.joining(", ", "CREATE TABLE data (", ")")));
        List<Column> columns = table.columns();
        String marks = String.join(", ", Collections.nCopies(columns.size(), "?"));
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO data VALUES (" + marks + ")")) {
            for (int row = 0; row < table.rows(); row++) {
                for (int at = 0; at < columns.size(); at++) {
                    Object value = columns.get(at).value(row);
                    if (value == null) {
                        insert.setNull(at + 1, Types.NULL);
                    } else {
                        insert.setObject(at + 1, value);
                    }
                }
                insert.addBatch();
            }
            insert.executeBatch();
        }
        return query(SqlExport.of(model, dialect, "data", List.of("id")));
    }

    /** The columns of a table in which the result for a target was saved. */
    List<String> savedColumns(Target target) throws SQLException {
        run("CREATE TABLE one AS SELECT 1 AS id");
        run("CREATE TABLE saved AS "
                + SqlExport.of(Samples.model(target, List.of(), List.of()), dialect, "one", List.of()));
        return List.copyOf(query("SELECT * FROM saved").get(0).keySet());
    }

    /** Scores the engine's own types for times, in a session that is not in UTC. */
    void assertReadsZonedTimestamps() throws SQLException {
        run("SET TimeZone = 'Asia/Kolkata'");
        run("CREATE TABLE times AS SELECT TIMESTAMPTZ '1970-01-02 04:00:00-08:00' AS zoned,"
                + " TIMESTAMP '1970-01-02 12:00:00' AS plain");
        for (String name : List.of("zoned", "plain")) {
            assertThat(query(SqlExport.of(Trials.atNoon(name), dialect, "times", List.of())))
                    .containsExactly(Map.of("prediction", 1.0));
        }
    }

    void run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    List<Map<String, Object>> query(String sql) throws SQLException {
        List<Map<String, Object>> results = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                Map<String, Object> result = new LinkedHashMap<>();
                for (int at = 1; at <= rows.getMetaData().getColumnCount(); at++) {
                    result.put(rows.getMetaData().getColumnLabel(at), rows.getObject(at));
                }
                results.add(result);
            }
        }
        return results;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
