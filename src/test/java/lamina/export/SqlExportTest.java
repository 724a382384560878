package lamina.export;

import static lamina.cli.Run.lamina;
import static lamina.explain.Samples.column;
import static lamina.explain.Samples.is;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.explain.Samples;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Region;
import lamina.model.file.ModelFile;
import lamina.table.DateOrder;
import lamina.table.Reading;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SqlExportTest {
    private static final Model PLAN = Samples.model(
            Samples.target("stays", "leaves"),
            List.of(Samples.text("plan", List.of("no", "yes")), Samples.number("calls")),
            List.of(Samples.effect(
                    1,
                    new Feature(
                            List.of(Region.of(is(0, "yes"), new Condition.Between(1, null, 0.1, false))),
                            List.of(Member.of(column("plan"), column("calls")))),
                    region -> Samples.utility(9))));

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "SQLITE"})
    void theQueryPredictsWhatLaminaDoes(Dialect dialect) throws Exception {
        try (Database database = Database.inMemory(dialect)) {
            for (int seed = 0; seed < 12; seed++) {
                Trials.randomModel(database, seed, seed);
            }
            NumberTrials.all(database);
            Trials.newValues(database);
            Trials.sharedTables(database);
            Trials.operations(database);
            Trials.cells(database);
            Trials.reading(database);
            Trials.unreadable(database);
            LargeTrials.manyMembers(database, 2);
            LargeTrials.manyCategories(database, 300);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "SQLITE"})
    void cellsAreReadAsPredictReadsThem(Dialect dialect) throws Exception {
        try (Database database = Database.inMemory(dialect)) {
            CellTrials.all(database);
        }
    }

    @Test
    void manyClassesNeedLittleMemoryOnDuckDbOrAreRefused() throws Exception {
        try (Database database = Database.inMemory(Dialect.DUCKDB)) {
            database.run("SET memory_limit = '100MB'");
            LargeTrials.manyClasses(database, 4);
            assertThatThrownBy(() -> LargeTrials.manyClasses(database, 70)).hasMessageContaining("limit of 1 GB");
        }
    }

    @Test
    void aTimestampWithAZoneIsItsInstant() throws Exception {
        try (Database database = Database.inMemory(Dialect.DUCKDB)) {
            database.assertReadsZonedTimestamps();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "SQLITE"})
    void classesThatDifferOnlyInCaseGetColumnsOfTheirOwn(Dialect dialect) throws SQLException {
        try (Database database = Database.inMemory(dialect)) {
            assertThat(database.savedColumns(Samples.target("b", "c", "B")))
                    .containsExactly("prediction", "p1(b)", "p(c)", "p3(B)");
        }
    }

    @Test
    void columnsThatAnEngineCannotTellApartAreRefused(@TempDir Path folder) throws IOException {
        Path data = Files.writeString(
                folder.resolve("data.csv"),
                IntStream.range(0, 80)
                        .mapToObj(row -> row % 7 + "," + row % 10 + "," + (row % 10 > 4 ? "yes" : "no") + "\n")
                        .collect(Collectors.joining("", "t,T,y\n", "")));
        Path file = folder.resolve("model.json");
        lamina("learn", data, "--out", file).ok();
        for (Dialect dialect : List.of(Dialect.DUCKDB, Dialect.SQLITE, Dialect.SPARK)) {
            assertThat(lamina("export", file, "--to", "sql", "--dialect", dialect)
                            .refusal())
                    .contains("\"t\"", "\"T\"", "cannot tell apart");
        }
        assertThat(lamina("export", file, "--to", "sql", "--dialect", "postgresql")
                        .ok())
                .contains("d.\"T\"");
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "SQLITE"})
    void cellsAreReadWhateverTypeTheLoaderGaveThem(Dialect dialect, @TempDir Path folder) throws SQLException {
        ModelFile.save(PLAN, folder.resolve("model.json"));
        String sql = lamina(
                        "export",
                        folder.resolve("model.json"),
                        "--to",
                        "sql",
                        "--dialect",
                        dialect,
                        "--table",
                        "main.my clients",
                        "--keep",
                        "id,calls")
                .ok();
        try (Database database = Database.inMemory(dialect)) {
            database.run("CREATE TABLE \"my clients\" (id INTEGER, plan BOOLEAN, calls TEXT)");
            database.run(
                    "INSERT INTO \"my clients\" VALUES (1, true, '0.1'), (2, false, '0.1'), (3, true, ''), (4, true, 'NA')");
            assertThat(database.query(sql))
                    .extracting(row -> row.get("id") + " " + row.get("calls") + " " + row.get("prediction"))
                    .containsExactly("1 0.1 leaves", "2 0.1 stays", "3  stays", "4 NA stays");
            database.run("ALTER TABLE \"my clients\" DROP COLUMN plan");
            assertThatThrownBy(() -> database.query(sql)).hasMessageContaining("plan");
        }
    }

    @Test
    void spellingsThatAnExportCannotReadAreNamedAtOnce(@TempDir Path folder) {
        Path file = folder.resolve("model.json");
        Reading reading =
                new Reading(0, List.of(), null, ';', DateOrder.DMY, Map.of("calls", "min"), null, null, List.of());
        ModelFile.save(
                new Model(PLAN.target(), PLAN.inputs(), PLAN.base(), PLAN.effects(), PLAN.provenance(), reading), file);
        assertThat(lamina("export", file, "--to", "sql").err())
                .contains("decimal commas", "day first", "units in \"calls\"");
        ModelFile.save(PLAN, file);
        assertThat(lamina("export", file, "--to", "sql").err()).isEmpty();
    }

    @Test
    void anExportReplacesAnExportButNeverRulesOrData(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("model.json");
        ModelFile.save(PLAN, file);
        for (String name : List.of("mine.drl", "test.CSV")) {
            Path mine = Files.writeString(folder.resolve(name), "mine");
            assertThat(lamina("export", file, "--to", "drl", "--out", mine).refusal())
                    .contains("would overwrite");
            assertThat(mine).hasContent("mine");
        }
        Path export = folder.resolve("model.drl");
        lamina("export", file, "--to", "drl", "--out", export).ok();
        lamina("export", file, "--to", "drl", "--out", export, "--keep", "client")
                .ok();
        assertThat(export).content().contains("client");
    }

    @Test
    void whatCannotBeWrittenIsRefused(@TempDir Path folder) {
        Path file = folder.resolve("model.json");
        ModelFile.save(PLAN, file);
        assertThat(lamina("export", file, "--to", "sql", "--keep", "prediction").refusal())
                .contains("two columns");
        assertThat(lamina("export", file, "--to", "sql", "--keep", "Prediction").refusal())
                .contains("two columns");
        assertThat(lamina("export", file, "--to", "drl", "--table", "t").refusal())
                .contains("are for SQL");
        assertThat(lamina("export", file, "--to", "sql", "--dialect", "spark", "--keep", "${x}")
                        .refusal())
                .contains("cannot be written");
        List<String> wide = IntStream.range(0, 1700).mapToObj(at -> "k" + at).toList();
        assertThatThrownBy(() -> SqlExport.of(PLAN, Dialect.POSTGRESQL, "data", wide))
                .hasMessageContaining("1664");
    }
}
