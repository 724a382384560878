package lamina.table.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import lamina.cli.Run;
import lamina.table.ColumnType;
import lamina.table.Dataset;
import lamina.table.InputException;
import lamina.table.NumberColumn;
import lamina.table.ReadOptions;
import lamina.table.Task;
import lamina.table.TextColumn;
import lamina.table.format.DataFile;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetTest {
    private static final String ROWS = """
            SELECT (hash(i) %% 1000 / 100)::FLOAT AS size, (hash(i, 1) %% 9999 / 1000)::DECIMAL(9, 3) AS price,
              CASE WHEN i %% 7 > 0 THEN sin(i) END AS wave, i %% 3 = 0 AS member,
              ['Köln', 'Paris', NULL][i %% 5 + 1] AS city, TIMESTAMP '2024-01-01' + INTERVAL (i * 37) MINUTE AS seen,
              CASE WHEN size + price + 4 * member::INT + hash(i, 2) %% 4 > 13 THEN 'yes' ELSE 'no' END AS bought
            FROM range(%d) AS rows(i)""";

    @TempDir
    Path folder;

    private Path parquet(String query, String... options) {
        return DuckDbFiles.parquet(folder.resolve("table"), query, options);
    }

    private Path fixture(String name) throws IOException {
        try (InputStream in = ParquetTest.class.getResourceAsStream(name)) {
            return Files.write(folder.resolve(name), in.readAllBytes());
        }
    }

    /** The header, and then each row. */
    private static List<String> lines(Path path) {
        try (DataFile file = DataFile.open(path, new ReadOptions())) {
            List<String> lines = new ArrayList<>(List.of(String.join("|", file.names())));
            while (file.next()) {
                lines.add(IntStream.range(0, file.names().size())
                        .mapToObj(column -> file.cell(column).text())
                        .collect(Collectors.joining("|")));
            }
            return lines;
        }
    }

    private static String refusal(Path path) {
        return assertThrows(InputException.class, () -> lines(path)).getMessage();
    }

    @Test
    void aTableGivesTheSameFeaturesAndPredictionsAsItsCsv() {
        Path csv = DuckDbFiles.csv(folder.resolve("table.csv"), ROWS.formatted(300));
        Path parquet = parquet(ROWS.formatted(300));
        Path model = folder.resolve("model.json");
        String summary =
                Run.lamina("learn", csv, "--out", model, "--effort", "quick").ok();
        String predictions = Run.lamina("predict", model, csv).ok();

        assertThat(summary).contains("f1  size", "member");
        assertThat(Run.lamina("predict", model, parquet).ok()).isEqualTo(predictions);
        assertThat(Run.lamina("learn", parquet, "--out", model, "--effort", "quick")
                        .ok())
                .isEqualTo(summary);
        assertThat(Run.lamina("predict", model, csv).ok()).isEqualTo(predictions);
    }

    @Test
    void eachTypeIsSpeltAsInCsv() {
        String[][] values = {
            {"0.1::FLOAT", "0.1"},
            {"-1.5e-7::DOUBLE", "-1.5E-7"},
            {"'nan'::DOUBLE", ""},
            {"'-inf'::FLOAT", "-Infinity"},
            {"NULL::INT", ""},
            {"-128::INT", "-128"},
            {"255::UTINYINT", "255"},
            {"4294967295::UINTEGER", "4294967295"},
            {"18446744073709551615::UBIGINT", "18446744073709551615"},
            {"9007199254740993::BIGINT", "9007199254740993"},
            {"-1.25::DECIMAL(4, 2)", "-1.25"},
            {"1.234::DECIMAL(18, 3)", "1.234"},
            {"-12345678901234567890.5::DECIMAL(30, 1)", "-12345678901234567890.5"},
            {"true", "true"},
            {"DATE '1969-12-31'", "1969-12-31"},
            {"TIME '07:05:00.25'", "07:05:00.25"},
            {"TIMESTAMP_MS '1969-12-31 23:59:59.999'", "1969-12-31T23:59:59.999"},
            {"TIMESTAMP '2024-01-31 10:00:00.000001'", "2024-01-31T10:00:00.000001"},
            {"TIMESTAMP_NS '2024-01-31 10:00:00.123456789'", "2024-01-31T10:00:00.123456789"},
            {"TIMESTAMPTZ '2024-01-31 10:00:00+02'", "2024-01-31T08:00:00Z"},
            {"' Köln '", "Köln"},
            {"'b'::ENUM('a', 'b')", "b"},
            {"'bare'::BLOB", "bare"},
            {"'f81d4fae-7dec-11d0-a765-00a0c91e6bf6'::UUID", "f81d4fae-7dec-11d0-a765-00a0c91e6bf6"}
        };
        Path file =
                parquet(Arrays.stream(values).map(value -> value[0]).collect(Collectors.joining(", ", "SELECT ", "")));
        assertThat(lines(file).get(1).split("\\|", -1))
                .containsExactly(Arrays.stream(values).map(value -> value[1]).toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource({"snappy, V1", "gzip, V2", "zstd, V2", "lz4_raw, V1", "brotli, V1"})
    void codecsEncodingsAndRowGroupsChangeNothing(String codec, String version) {
        List<String> plain = lines(parquet(ROWS.formatted(5000), "COMPRESSION uncompressed"));
        assertThat(lines(parquet(
                        ROWS.formatted(5000),
                        "COMPRESSION " + codec,
                        "PARQUET_VERSION " + version,
                        "ROW_GROUP_SIZE 2048")))
                .hasSize(5001)
                .isEqualTo(plain);
    }

    @Test
    void lz4IsReadWithAndWithoutHadoopsLengths() throws IOException {
        byte[] half = "a page, a page, a page, a page, ".getBytes(StandardCharsets.UTF_8);
        ByteArrayOutputStream block = new ByteArrayOutputStream();
        try (OutputStream out = new BlockLZ4CompressorOutputStream(block)) {
            out.write(half);
        }
        ByteArrayOutputStream framed = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(framed);
        out.writeInt(2 * half.length);
        for (int part = 0; part < 2; part++) {
            out.writeInt(block.size());
            block.writeTo(out);
        }
        assertThat(Codecs.unpack(CompressionCodec.LZ4, block.toByteArray(), half.length))
                .isEqualTo(half);
        assertThat(Codecs.unpack(CompressionCodec.LZ4, framed.toByteArray(), 2 * half.length))
                .startsWith(half)
                .endsWith(half);
    }

    @Test
    void aDataFramesIndexComesFirstIfItHasAName() throws IOException {
        Path file = fixture("pandas.parquet");
        assertThat(lines(file))
                .containsExactly(
                        "key|half|at|y", "a|0.1|1969-12-31T23:59:59.5Z|p", "b|-65500|2024-01-31T00:00:00Z|q", "c|||p");
        assertThat(Dataset.read(file, new ReadOptions()).notes()).anyMatch(note -> note.contains("frame's index"));
    }

    @Test
    void aTimeSpanOfPandasIsDaysInAnyUnit() {
        String columns = """
                {"field_name": "s", "numpy_type": "timedelta64[s]"},
                {"field_name": "us", "numpy_type": "timedelta64[us]"},
                {"field_name": "ns", "numpy_type": "duration[ns][pyarrow]"},
                {"field_name": "n", "numpy_type": "int64"}""";
        Path file = parquet(
                "SELECT 129600::BIGINT AS s, 129600000000 AS us, -43200000000000 AS ns, 129600::BIGINT AS n",
                "KV_METADATA {pandas: '{\"columns\": [" + columns + "]}'}");
        assertThat(lines(file)).containsExactly("s|us|ns|n", "1.5|1.5|-0.5|129600");
    }

    @Test
    void numbersThatAreStoredAsTextAreCodesUnlessAllColumnsAreText() {
        String query = "SELECT (100 + i % 30)::TEXT AS zip, CASE WHEN i = 9 THEN '?' ELSE (i % 31)::TEXT END AS age,"
                + " '2024-01-1' || i % 9 AS day, (i % 2)::TYPE AS y FROM range(200) AS rows(i)";
        Path file = parquet(query.replace("TYPE", "INT"));
        Dataset typed = Dataset.read(file, new ReadOptions());
        assertThat(typed.examples().inputs().column("zip")).isInstanceOf(TextColumn.class);
        assertThat(typed.examples().inputs().column("age")).isInstanceOf(NumberColumn.class);
        assertThat(typed.dates()).containsExactly("day");
        assertThat(typed.notes()).anyMatch(note -> note.contains("stores them as text: \"zip\". --type"));
        assertThat(Dataset.read(file, new ReadOptions().type("zip", ColumnType.NUMBER))
                        .examples()
                        .inputs()
                        .column("zip"))
                .isInstanceOf(NumberColumn.class);
        assertThat(Dataset.read(file, new ReadOptions().target("zip").task(Task.REGRESS))
                        .examples()
                        .target())
                .isInstanceOf(NumberColumn.class);

        Dataset untyped = Dataset.read(parquet(query.replace("TYPE", "TEXT")), new ReadOptions());
        assertThat(untyped.examples().inputs().column("zip")).isInstanceOf(NumberColumn.class);
    }

    @Test
    void aRowOfNullsIsARowAndSoIsOneThatLooksLikeTotals() {
        assertThat(lines(parquet("FROM (VALUES ('a', 1), (NULL, NULL), ('Total', 1)) AS rows(x, y)")))
                .containsExactly("x|y", "a|1", "|", "Total|1");
    }

    @Test
    void aFolderIsOneTableInTheOrderOfItsParts() throws IOException {
        DuckDbFiles.parquet(folder.resolve("part-10.parquet"), "SELECT 'c' AS y, 3.5 AS x");
        DuckDbFiles.parquet(folder.resolve("part-9.parquet"), "SELECT 2 AS x, 'b' AS y");
        DuckDbFiles.parquet(folder.resolve("part-1.parquet"), "SELECT 1 AS x, 'a' AS y WHERE false");
        Files.writeString(folder.resolve("_SUCCESS"), "");
        Files.writeString(folder.resolve(".part-9.parquet.crc"), "crc");
        assertThat(lines(folder)).containsExactly("x|y", "2|b", "3.5|c");

        DuckDbFiles.parquet(folder.resolve("part-11.parquet"), "SELECT 1 AS x, 'a' AS z");
        assertThat(refusal(folder)).contains("part-11.parquet: its columns differ", "\"y\"", "\"z\"");
        Files.writeString(folder.resolve("part-11.parquet"), "");
        assertThat(refusal(folder)).contains("but also \"part-11.parquet\"");
        Files.createDirectory(folder.resolve("_delta_log"));
        assertThat(refusal(folder)).contains("may hold deleted rows");
        assertThat(refusal(folder.resolve("_delta_log"))).contains("this is a folder");
    }

    @Test
    void theFoldersOfAPartitionedTableGiveItsFirstColumns() {
        Path table = parquet(
                "FROM (VALUES (1, 'a/b +', 2024, 'p'), (2, 'c', 2023, 'q')) AS rows(x, shop, year, y)",
                "PARTITION_BY (year, shop)");
        DuckDbFiles.parquet(table.resolve("year=2023/shop=c/more"), "SELECT 3 AS x, 'p' AS y");
        assertThat(lines(table)).containsExactly("year|shop|x|y", "2023|c|2|q", "2023|c|3|p", "2024|a/b +|1|p");
    }

    @Test
    void aGzippedFileIsReadThroughACopy() throws IOException {
        Path plain = parquet(ROWS.formatted(20));
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("packed")))) {
            Files.copy(plain, out);
        }
        assertThat(lines(folder.resolve("packed"))).hasSize(21).isEqualTo(lines(plain));
    }

    @Test
    void textThatBeginsLikeParquetIsText() throws IOException {
        assertThat(lines(Files.writeString(folder.resolve("text"), "PAR1\tPARENT\r\n1\t2\r\n")))
                .containsExactly("PAR1|PARENT", "1|2");
    }

    @Test
    void aColumnThatNoCellCanHoldIsAnErrorOnlyWhereItIsRead() {
        Path file = parquet("SELECT [i] AS tags, {'a': i, 'b': {'c': [i], 'd': i}} AS box, '\\xff'::BLOB AS image,"
                + " i % 3 AS x, i % 2 AS y FROM range(20) AS rows(i)");
        assertThat(refusal(file)).contains("column \"tags\" holds lists", "--ignore \"tags,box\"");
        assertThat(assertThrows(
                        InputException.class, () -> Dataset.read(file, new ReadOptions().ignore(List.of("tags,box")))))
                .hasMessageContaining(":1: column \"image\" holds bytes that are not UTF-8");
        Dataset rest = Dataset.read(file, new ReadOptions().ignore(List.of("tags,box,image")));
        assertThat(rest.examples().inputs().column("x").value(2)).isEqualTo(2.0);
    }

    @Test
    void encryptedAndCutFilesAreRefused() throws IOException {
        assertThat(refusal(fixture("encrypted.parquet"))).contains("is encrypted");
        assertThat(refusal(fixture("encrypted-columns.parquet"))).contains("is encrypted");
        Path file = parquet(ROWS.formatted(20));
        byte[] whole = Files.readAllBytes(file);
        for (int length : new int[] {6, whole.length / 2, whole.length - 1}) {
            assertThat(refusal(Files.write(file, Arrays.copyOf(whole, length)))).contains("is cut short");
        }
    }

    @Test
    void aDamagedByteIsHarmlessOrGivesAMessage() throws IOException {
        Path file = parquet(ROWS.formatted(20));
        byte[] whole = Files.readAllBytes(file);
        Random random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 300; trial++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            try {
                assertThat(lines(Files.write(file, damaged))).isNotEmpty();
            } catch (InputException e) {
                assertThat(e).hasMessageStartingWith(file.toString());
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(50);
    }
}
