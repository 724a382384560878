package lamina.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;

class FormatsTest extends Samples {
    private static final String ARFF = """
            % A comment
            @RELATION 'a test'
            @attribute 'leaf size' real
            @ATTRIBUTE\tseen\tdate "dd/MM/yyyy"
            @attribute kind{0,1,'a, b'} % remark
            @attribute class {no, "it's"}
            @data
            """;

    @Test
    void arffWithQuotedSparseAndDateAttributes() {
        Dataset data = read(
                ARFF + "1.5, 02/01/1970, 'a, b', 'it\\'s' % remark | ?,?,1,no |  | {1 '01/02/1970', 3 \"it's\"} | {}");
        assertThat(contents(data))
                .isEqualTo(
                        "leaf size[1.5, null, 0.0, 0.0] seen[1.0, null, 31.0, null] kind[a, b, 1, 0, 0] class[it's, no, it's, no]");
        assertThat(data.dates()).containsExactly("seen");
    }

    @Test
    void aBrokenArffIsRefusedWithItsLine() {
        assertThat(refusal(ARFF + "1,?,0")).contains("data:8:", "3 cells");
        assertThat(refusal(ARFF + "{4 1}")).contains("data:8:", "from 0 to 3");
        assertThat(refusal(ARFF + "{0 1")).contains("data:8:", "closing brace");
        assertThat(refusal(ARFF + "1,1970,0,no")).contains("data:8:", "not a date");
        assertThat(refusal(ARFF + "1,?,'0,no")).contains("data:8:", "quote");
        assertThat(refusal(ARFF + "1,?,0,no,{2}")).contains("data:8:", "--weight");
        assertThat(refusal("@relation r | @attribute bag relational")).contains("data:2:", "relational");
        assertThat(refusal("@relation r | @attribute a real")).contains("@data");
    }

    @Test
    void arffIsReadAsWekaReadsIt() {
        String head = "@relation r | @attribute x real | @attribute d date dd/MM/yy | @attribute g {NA '?' b}"
                + " | @attribute y {NA, New York} | @data | ";
        assertThat(contents(read(head + "1.125 01/01/70 NA NA% remark | '2,5',01/01/00,'?',New York | NA,?,?,NA")))
                .isEqualTo("x[1.125, 2.5, null] d[0.0, 10957.0, null] g[NA, ?, null] y[NA, New York, NA]");
        assertThat(refusal(head + "1,?,c,NA")).contains("data:7:", "\"c\" is not a declared value");
        assertThat(values(read(head + "1,?,c,NA | 1,?,b,New York", new ReadOptions().missing(List.of("c"))), "g"))
                .containsExactly(null, "b");
    }

    private List<Object> labels(String... titles) {
        String text =
                Arrays.stream(titles).map(title -> ">s " + title + "\nAC\n").collect(Collectors.joining());
        return values(read(text + text).examples().target()).subList(0, titles.length);
    }

    @Test
    void aFastaLabelIsWholeAndNeverProseOrAnotherKeysValue() {
        assertThat(labels("MHC class: II label=yes", "class=I label=no")).containsExactly("yes", "no");
        assertThat(labels("[class=heat shock]", "class=\"heat stable\" x"))
                .containsExactly("heat shock", "heat stable");
        assertThat(labels("label=heat shock len=2", "label=heat stable")).containsExactly("heat shock", "heat stable");
        assertThat(labels("label=yes in mice", "label=yes in rats", "label=no in mice"))
                .containsExactly("yes", "yes", "no");
        assertThat(refusal(">sp|P1|A OS=Homo sapiens SV=1 | AC | >sp|P2|B OS=Mus musculus SV=2 | CA"))
                .contains("no label");
    }

    @Test
    void fastaTakesItsLabelFromTheHeaderLine() {
        Dataset data = read(">s1 promoter | Ac | G | >s2|other | TTT | >s3 label=promoter len=3 | CCA | >other | GGG");
        assertThat(contents(data))
                .isEqualTo(
                        "sequence[ACG, TTT, CCA, GGG] sequence_1[A, T, C, G] sequence_2[C, T, C, G] sequence_3[G, T, A, G] class[promoter, other, promoter, other]");
        assertThat(data.positions()).hasSize(3);
        assertThat(values(read(">a 0.5 | AC | >b 1.5 | CA").examples().target()))
                .containsExactly(0.5, 1.5);
    }

    @Test
    void aWorkbookGivesItsFirstTableOrTheSheetNamed() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook book = new Workbook(bytes, "test", "1.0")) {
            book.newWorksheet("Notes").value(0, 0, "Read me");
            Worksheet sheet = book.newWorksheet("Plants");
            sheet.value(0, 1, "Spring survey");
            List<String> names = List.of("seen", "size", "alive");
            IntStream.range(0, 3).forEach(column -> sheet.value(2, column + 1, names.get(column)));
            for (int row = 3; row < 6; row++) {
                sheet.value(row, 1, LocalDate.of(1970, 1, row));
                sheet.style(row, 1).format("dd/mm/yyyy").set();
                sheet.value(row, 3, row % 2 == 0);
            }
            sheet.value(3, 2, 1.234);
            sheet.style(3, 2).format("0.0 \"days\"").set();
            sheet.value(5, 2, " 7 ");
        }
        Path file = file(bytes.toByteArray());
        String contents = "seen[2.0, 3.0, 4.0] size[1.234, null, 7.0] alive[FALSE, TRUE, FALSE]";
        assertThat(contents(Dataset.read(file, new ReadOptions()))).isEqualTo(contents);
        assertThat(contents(Dataset.read(file, new ReadOptions().sheet("2")))).isEqualTo(contents);
        assertThatThrownBy(() -> Dataset.read(file, new ReadOptions().sheet("notes")))
                .hasMessageContaining("no rows");
        assertThatThrownBy(() -> Dataset.read(file, new ReadOptions().sheet("Plant")))
                .hasMessageContaining("Did you mean \"Plants\"?");
        assertThatThrownBy(() -> Dataset.read(file(Arrays.copyOf(bytes.toByteArray(), 500)), new ReadOptions()))
                .hasMessageContaining("damaged");
    }
}
