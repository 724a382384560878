package lamina.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lamina.table.parquet.DuckDbFiles;
import lamina.workbench.folder.DataFiles;
import lamina.workbench.folder.Folder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetTablesTest {
    private static final String ROWS = "SELECT sin(i) AS x, i % 2 AS y FROM range(30) AS rows(i)";

    @Test
    void aFolderOfPartsIsOneTableThatIsReadAgainWhenItGrows(@TempDir Path parent) throws IOException {
        Path folder = parent.resolve("work");
        Path parts = Files.createDirectories(folder.resolve("sales.parquet"));
        DuckDbFiles.parquet(parts.resolve("part-0.parquet"), ROWS);
        DuckDbFiles.parquet(folder.resolve("one.parquet"), ROWS);
        assertThat(new DataFiles(new Folder(folder, Set.of())).contents().tables())
                .containsExactly("one.parquet", "sales.parquet");

        try (Served served = new Served(folder, "sales.parquet")) {
            assertThat(served.call("table").path("rows").asInt()).isEqualTo(30);
            DuckDbFiles.parquet(parts.resolve("part-1.parquet"), ROWS.replace("sin", "cos"));
            assertThat(served.call("table").path("rows").asInt()).isEqualTo(60);

            Files.createSymbolicLink(
                    Files.createDirectory(folder.resolve("linked.parquet")).resolve("part-0.parquet"),
                    DuckDbFiles.parquet(parent.resolve("outside.parquet"), ROWS));
            assertThat(served.use(List.of("linked.parquet"), Map.of()).status()).isEqualTo(403);
        }
    }
}
