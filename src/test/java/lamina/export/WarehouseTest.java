package lamina.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.DriverManager;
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

    private static void tryAll(Engine engine) throws Exception {
        try (engine) {
            for (int seed = 0; seed < 12; seed++) {
                Trials.randomModel(engine, seed, 2 * seed);
            }
            Trials.operations(engine);
            Trials.cells(engine);
            Trials.large(engine, 27);
        }
    }
}
