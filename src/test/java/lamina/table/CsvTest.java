package lamina.table;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest extends Samples {
    private static final String CLEAN = "city,size,class\nKöln,1234.5,yes\nRome,-2,no\nKöln,,no\nRome,0.25,yes\n";
    private static final String CONTENTS =
            "city[Köln, Rome, Köln, Rome] size[1234.5, -2.0, null, 0.25] class[yes, no, no, yes]";

    @ParameterizedTest
    @ValueSource(
            strings = {
                CLEAN,
                "\uFEFF" + CLEAN,
                "Sales, spring\n\n" + CLEAN,
                "Sales,,\n,,\n" + CLEAN + ",,\n,,\n",
                "Exported,2024-01-31\nBy,someone\n" + CLEAN,
                "# city, size, class of each\n" + CLEAN,
                "Place,Measures,Measures\n" + CLEAN,
                "```csv\n" + CLEAN + "```\n",
                CLEAN + "Total,1232.75,\n\nSource: a survey\n",
                "sep=; | city;size;class | Köln;1.234,5;yes | Rome;-2;no | Köln;;no | Rome;0,25;yes",
                "city\tsize\tclass\r\nKöln\t1234.5\tyes\r\nRome\t−2\tno\r\n \r\nKöln\tNA\tno\r\nRome\t2.5e-1\tyes",
                "city|size|class\rKöln|1.2345e3|yes\rRome|(2)|no\rKöln|#N/A|no\rRome|.25|yes",
                " city , \"size\" ,class, | Ko\u0308ln\u00a0, \"$1,234.50\", yes, | Rome ,2-,no, | Köln,?,No, | ROME,0.25,yes.,",
                ",city,size,class | ,,(kg), | ,Köln,1234.5,yes | ,Rome,-2,no | ,city,size,class | ,Köln,.,no | ,Rome,0.25,yes | ,Oslo,3,",
            })
    void aFileAsPeopleSaveItReadsAsTheCleanOne(String text) {
        Dataset data = read(text);
        assertThat(contents(data)).isEqualTo(CONTENTS);
        assertThat(data.examples().sha256()).isEqualTo(read(CLEAN).examples().sha256());
    }

    @Test
    void theHashFollowsEachValue() {
        assertThat(read(CLEAN.replace("-2", "-3")).examples().sha256())
                .hasSize(64)
                .isNotEqualTo(read(CLEAN).examples().sha256());
    }

    @Test
    void gzipAndOtherEncodings() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(CLEAN.getBytes(UTF_8));
        }
        assertThat(contents(Dataset.read(file(packed.toByteArray()), new ReadOptions())))
                .isEqualTo(CONTENTS);
        assertThatThrownBy(() -> Dataset.read(file(Arrays.copyOf(packed.toByteArray(), 40)), new ReadOptions()))
                .isInstanceOf(InputException.class);
        assertThat(contents(Dataset.read(file(("\uFEFF" + CLEAN).getBytes(UTF_16LE)), new ReadOptions())))
                .isEqualTo(CONTENTS);
        Charset windows = Charset.forName("windows-1252");
        Path legacy = file(CLEAN.getBytes(windows));
        assertThatThrownBy(() -> Dataset.read(legacy, new ReadOptions()))
                .hasMessageContainingAll("data:2:", "--encoding");
        assertThat(contents(Dataset.read(legacy, new ReadOptions().encoding(windows))))
                .isEqualTo(CONTENTS);
    }

    @Test
    void quotedCellsKeepSeparatorsQuotesAndLineBreaks() {
        assertThat(values(read(column(",", "\"a;b,c\"", "\"O'Brien\"\"\"", "\"two\r\nlines\"", "5\" disk")), "x"))
                .containsExactly("a;b,c", "O'Brien\"", "two\nlines", "5\" disk");
    }

    @Test
    void strayQuotesNeverSwallowRows() {
        assertThat(refusal("x\tg\ty | a\tb\tp | c\t\"odd\tq | d\t12\"\tp")).contains("data:3:", "quote");
        assertThat(refusal("x,g,y | 1,\"odd,q | 2,b,p | 3,12\",p | 4,b,q")).contains("data:2:", "quote");
        assertThat(values(read("x,g,y | 1,\"Flat 2, Elm St | York, UK\",p | 2,b,q"), "g"))
                .containsExactly("Flat 2, Elm St\nYork, UK", "b");
    }

    @Test
    void rowNamesUnderAShortHeaderAreLeftOut() {
        assertThat(contents(read("x,y | 1,4.5,p | 2,3,q"))).isEqualTo("x[4.5, 3.0] y[p, q]");
        assertThat(contents(read("g,y | Ann,u,p | Bob,v,q | Cy,v,p"))).isEqualTo("g[u, v, v] y[p, q, p]");
        assertThat(refusal("x,y | 1.5,4,p | 2.5,3,q")).contains("data:2:", "3 cells");
        assertThat(refusal("x,y | 1,4,p | 1,3,q")).contains("data:2:", "3 cells");
    }

    @Test
    void rowsThatOnlyResembleTitlesUnitsOrTotalsAreKept() {
        assertThat(contents(read("a,b,c | 5more,more,p | 2,4,q | 2,4,p | 2,4,q")))
                .startsWith("a[5more, 2, 2, 2]");
        assertThat(contents(read("loss,cost,y | part,3,1 | none,1,0 | some,3,1 | total,9,0")))
                .startsWith("loss[part, none, some, total]");
        assertThat(contents(read(",x,y | a,u,p | b,v,q | c,v,q"))).startsWith("c1[a, b, c] x[u, v, v]");
        assertThat(contents(read("0,1,2 | 5,6,1 | 7,8,0"))).isEqualTo("0[5.0, 7.0] 1[6.0, 8.0] 2[1, 0]");
    }

    @Test
    void aFileWithoutAHeaderIsRefusedOrNumbered() {
        String text = "5.1,x,yes | 4.9,o,no | 4.7,x,yes";
        assertThat(refusal(text)).contains("data:1:", "--no-header");
        assertThat(contents(read(text, new ReadOptions().header(false))))
                .isEqualTo("c1[5.1, 4.9, 4.7] c2[x, o, x] c3[yes, no, yes]");
    }

    @Test
    void aBrokenFileIsRefusedWithItsLine() {
        assertThat(refusal("")).contains("empty");
        assertThat(refusal("a,b\n")).contains("no rows");
        assertThat(refusal("a,b,c | 1,2,p | 3,q | 4,5,q")).contains("data:3:", "2 cells", "3 columns");
        assertThat(refusal("a,b,c | 1,2,p | 4,5,q | 3,4,5,q")).contains("data:4:", "4 cells");
        assertThat(refusal("a,b,c | 1,2,p | 4,5,q | 3")).contains("data:4:", "1 cell");
        assertThat(refusal("a,a,c | 1,2,p | 4,5,q")).contains("data:1:", "two columns are called \"a\"");
        assertThat(refusal("a,b | 1,p | \"2,q | 3,p")).contains("data:3:", "quote");
        assertThat(refusal("\0\1\2\3\0\0")).contains("not text");
        assertThatThrownBy(() -> Dataset.read(folder, new ReadOptions())).hasMessageContaining("folder");
        assertThatThrownBy(() -> Dataset.read(folder.resolve("absent"), new ReadOptions()))
                .hasMessageContaining("no such file");
    }

    @Test
    void eachLimitIsNamedWhenItIsPassed() {
        assertThat(read(column(",", "w".repeat(Limits.CELL_LENGTH), "v"))
                        .examples()
                        .rows())
                .isEqualTo(2);
        assertThat(refusal(column(",", "w".repeat(Limits.CELL_LENGTH + 1), "v")))
                .contains("data:2:", "2,000,000 characters");
        assertThat(refusal(column(",", "v", "w".repeat(9 * Limits.CELL_LENGTH))))
                .contains("data:3:", "2,000,000 characters");
        assertThat(refusal("a,".repeat(Limits.COLUMNS) + "b\n1,2\n")).contains("data:1:", "20,000 columns");
        Object[] values = IntStream.range(0, 5 * Limits.DISTINCT_VALUES + 5)
                .mapToObj(row -> "v" + row / 5)
                .toArray();
        assertThat(refusal(column(",", values))).contains("\"x\"", "10,000 values", "--ignore");
        assertThat(refusal(column(",", Arrays.copyOf(values, 5 * Limits.CLASSES + 5)), new ReadOptions().target("x")))
                .contains("200 classes");
    }
}
