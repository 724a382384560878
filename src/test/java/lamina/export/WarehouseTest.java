package lamina.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import lamina.explain.Samples;
import lamina.model.Model;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Run by {@code src/test/sh/warehouses}, which starts the PostgreSQL. */
@Tag("warehouses")
class WarehouseTest {
    @Test
    void postgresql() throws Exception {
        String url = System.getenv("LAMINA_POSTGRESQL");
        assertThat(url)
                .as("LAMINA_POSTGRESQL, which src/test/sh/warehouses sets")
                .isNotNull();
        try (Database database = new Database(Dialect.POSTGRESQL, DriverManager.getConnection(url))) {
            String start = "é".repeat(40);
            assertThat(database.savedColumns(Samples.target(start + "a", start + "b", "b", "B")))
                    .containsExactly("prediction", "p1(" + "é".repeat(30), "p2(" + "é".repeat(30), "p(b)", "p(B)");
            database.assertReadsZonedTimestamps();
            tryAll(database);
        }
    }

    @Test
    void spark(@TempDir Path folder) throws Exception {
        try (Spark spark = new Spark(folder)) {
            spark.first("CREATE TEMPORARY VIEW times AS SELECT TIMESTAMP '1970-01-02 04:00:00-08:00' AS zoned,"
                    + " TIMESTAMP_NTZ '1970-01-02 12:00:00' AS plain");
            Model classes = Samples.model(Samples.target("b", "B"), List.of(), List.of());
            spark.first(
                    "CREATE TABLE saved USING parquet AS " + SqlExport.of(classes, Dialect.SPARK, "times", List.of()));
            assertThat((Double) spark.first("SELECT `p2(B)` FROM saved")).isBetween(0.01, 0.02);
            String zoned = SqlExport.of(Trials.atNoon("zoned"), Dialect.SPARK, "times", List.of());
            spark.first("SET TIME ZONE 'Asia/Kolkata'");
            assertThatThrownBy(() -> spark.first(zoned)).hasStackTraceContaining("timeZone to UTC");
            assertThat(spark.first(SqlExport.of(Trials.atNoon("plain"), Dialect.SPARK, "times", List.of())))
                    .isEqualTo(1.0);
            spark.first("SET TIME ZONE 'UTC'");
            assertThat(spark.first(zoned)).isEqualTo(1.0);
            tryAll(spark);
        }
    }

    @Test
    void theLargestModelAlsoRunsWhereTheQuickTestsTryASmallOne() throws Exception {
        for (Engine engine :
                List.of(Database.inMemory(Dialect.DUCKDB), Database.inMemory(Dialect.SQLITE), new PlainSession())) {
            try (engine) {
                LargeTrials.manyMembers(engine, 27);
                LargeTrials.manyCategories(engine, 10_000);
                LargeTrials.manyClasses(engine, 12);
            }
        }
    }

    private static void tryAll(Engine engine) throws Exception {
        CellTrials.all(engine);
        for (int seed = 0; seed < 12; seed += 2) {
            Trials.randomModel(engine, seed, 2 * seed);
        }
        NumberTrials.all(engine);
        Trials.newValues(engine);
        Trials.sharedTables(engine);
        Trials.operations(engine);
        Trials.cells(engine);
        Trials.reading(engine);
        Trials.unreadable(engine);
        LargeTrials.manyMembers(engine, 27);
        LargeTrials.manyCategories(engine, 10_000);
        LargeTrials.manyClasses(engine, 12);
    }
}
