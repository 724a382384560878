package lamina.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;

class WorkbookTest extends Samples {
    /** A sheet of these rows, changed by the library and then in its XML. */
    private Path book(List<List<Object>> rows, Consumer<Worksheet> change, UnaryOperator<String> edit)
            throws IOException {
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        try (Workbook book = new Workbook(written, "test", "1.0")) {
            Worksheet sheet = book.newWorksheet("Data");
            for (int row = 0; row < rows.size(); row++) {
                for (int column = 0; column < rows.get(row).size(); column++) {
                    Object value = rows.get(row).get(column);
                    if (value instanceof Number number) {
                        sheet.value(row, column, number);
                    } else if (!value.equals("")) {
                        sheet.value(row, column, value.toString());
                    }
                }
            }
            change.accept(sheet);
        }
        ByteArrayOutputStream edited = new ByteArrayOutputStream();
        try (ZipFile in = ZipFile.builder().setByteArray(written.toByteArray()).get();
                ZipOutputStream out = new ZipOutputStream(edited)) {
            for (ZipArchiveEntry part : Collections.list(in.getEntries())) {
                out.putNextEntry(new ZipEntry(part.getName()));
                out.write(edit.apply(new String(in.getInputStream(part).readAllBytes(), UTF_8))
                        .getBytes(UTF_8));
            }
        }
        return file(edited.toByteArray());
    }

    /** A table whose cell A2 has this XML after its address. */
    private Path withCell(String xml, UnaryOperator<String> edit) throws IOException {
        return book(
                List.of(List.of("x", "z", "y"), List.of(1, 5, "p"), List.of("", 6, "q")),
                sheet -> {},
                text -> edit.apply(text.replaceFirst("<c r=\"A2\".*?</c>", "<c r=\"A2\"" + xml + "</c>")));
    }

    private static Dataset read(Path file) {
        return Dataset.read(file, new ReadOptions());
    }

    @Test
    void aStoredNumberIsNeverReadAgainAsText() throws IOException {
        Dataset data = read(book(
                List.of(List.of("x", "y"), List.of(1.125, "p"), List.of("2,5", "q"), List.of("1.125", "q")),
                sheet -> {},
                xml -> xml));
        assertThat(values(data, "x")).containsExactly(1.125, 2.5, 1125.0);
        assertThat(data.reading().decimalCommaWith()).isNull();
    }

    @Test
    void aNumberFormatGivesTheSymbol() throws IOException {
        List<String> formats = List.of("0.0%", "#,##0 [$€-407]", "[$-409]0.0");
        Path file = book(
                List.of(List.of("a", "b", "c", "y"), List.of(0.3, 5, 5, "p"), List.of(0.4, 6, 6, "q")),
                sheet -> formats.forEach(format ->
                        sheet.style(1, formats.indexOf(format)).format(format).set()),
                xml -> xml);
        Reading reading = read(file).reading();
        assertThat(reading.style().symbols()).isEqualTo(Map.of("a", "% or fraction", "b", "€"));
        ReadOptions later = new ReadOptions().after(reading).known("a", List.of());
        assertThat(values(read("a,y | 30%,p | 0.4,q", later), "a")).containsExactly(0.3, 0.4);
        assertThat(refusal("a,y | 30,p", later)).contains("percentages");
    }

    @Test
    void aMergedCellHoldsThroughoutButATitleOrRemarkIsStillOne() throws IOException {
        Path file = book(
                List.of(
                        List.of("Survey"),
                        List.of("site", "a", "b", "y"),
                        List.of("north", 1, 2, "p"),
                        List.of("", 3, "", "q"),
                        List.of("", 4, 5, "q"),
                        List.of("Source: our own")),
                sheet -> {
                    sheet.range(0, 0, 0, 3).merge();
                    sheet.range(2, 0, 3, 0).merge();
                    sheet.range(3, 1, 3, 2).merge();
                    sheet.range(5, 0, 5, 3).merge();
                },
                xml -> xml);
        assertThat(contents(read(file)))
                .isEqualTo("site[north, north, null] a[1.0, 3.0, 4.0] b[2.0, 3.0, 5.0] y[p, q, q]");
    }

    @Test
    void isoDatesAndEscapesAreRead() throws IOException {
        assertThat(values(read(withCell(" t=\"d\"><v>1970-01-02T12:00:00</v>", xml -> xml)), "x"))
                .containsExactly(1.5, null);
        String text = " t=\"inlineStr\"><is><t>a_x000D_\nb_x005F_x0041_</t></is>";
        assertThat(values(read(withCell(text, xml -> xml)), "x")).containsExactly("a\nb_x0041_", null);
    }

    @Test
    void aFormulaThatWasNeverCalculatedIsRefusedWhereItIsRead() throws IOException {
        UnaryOperator<String> recalculated = xml -> xml.replace("</sheets>", "</sheets><calcPr fullCalcOnLoad=\"1\"/>");
        for (String value : List.of("", "<v/>", "<v>0</v>")) {
            Path file = withCell("><f>1+1</f>" + value, recalculated);
            assertThatThrownBy(() -> read(file)).hasMessageContainingAll("data:2:", "A2", "never calculated");
            assertThat(contents(Dataset.read(file, new ReadOptions().ignore(List.of("x")))))
                    .isEqualTo("z[5.0, 6.0] y[p, q]");
        }
        assertThat(values(read(withCell("><f>1-1</f><v>0</v>", xml -> xml)), "x"))
                .containsExactly(0.0, null);
        assertThat(values(read(withCell(" t=\"str\"><f>T(1)</f><v></v>", xml -> xml)), "x"))
                .containsExactly(null, null);
    }

    @Test
    void cellsBesideTheTableAreNoted() throws IOException {
        Path file = book(
                List.of(List.of("x", "y"), List.of(1, "p"), List.of(2, "q", "check"), List.of(3, "q"), List.of(4, "q")),
                sheet -> {},
                xml -> xml);
        assertThat(read(file).notes()).anyMatch(note -> note.contains("right of the header (from line 3)"));
    }
}
