package lamina.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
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
        tryAll(new Database(Dialect.POSTGRESQL, DriverManager.getConnection(url)));
    }

    @Test
    void spark(@TempDir Path folder) throws Exception {
        tryAll(new Spark(folder));
    }

    @Test
    void theLargestModelAlsoRunsWhereTheQuickTestsTryASmallOne() throws Exception {
        for (Engine engine :
                List.of(Database.inMemory(Dialect.DUCKDB), Database.inMemory(Dialect.SQLITE), new PlainSession())) {
            try (engine) {
                Trials.large(engine, 27);
            }
        }
    }

    private static void tryAll(Engine engine) throws Exception {
        try (engine) {
            for (int seed = 0; seed < 12; seed += 2) {
                Trials.randomModel(engine, seed, 2 * seed);
            }
            Trials.sharedTables(engine);
            Trials.operations(engine);
            Trials.cells(engine);
            Trials.reading(engine);
            Trials.unreadable(engine);
            Trials.large(engine, 27);
        }
    }
}
