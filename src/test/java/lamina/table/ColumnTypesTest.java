package lamina.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.table.read.Numeral;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnTypesTest extends Samples {
    private static Object[] measurements(int rows, Object last) {
        return Stream.concat(IntStream.range(0, rows).mapToObj(row -> 7 * row), Stream.of(last))
                .toArray();
    }

    @Property(tries = 2000, seed = "1")
    void theQuickNumberParserAgreesWithTheFullOne(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        String cell = random.ints(1 + random.nextInt(20), 0, 16)
                .mapToObj(at -> "00012345678999.,".substring(at, at + 1))
                .collect(Collectors.joining("", random.nextBoolean() ? "-" : "", ""));
        assertThat(Numeral.parse(cell)).isEqualTo(Numeral.formatted(cell));
    }

    @Property(tries = 300, seed = "1")
    void aSpeltNumberReadsBackExactly(@ForAll long bits) {
        double number = new SplittableRandom(bits).nextGaussian() * Math.pow(10, bits % 20);
        assertThat(Numeral.parse(Numeral.spell(number)).value()).isEqualTo(number);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1-2", "1.2.3", "12,34,5", "1d", "0x1F", "info", "1e999", "2²", "(1", "--1", "1 2", "-"})
    void theseAreNoNumbers(String cell) {
        assertThat(Numeral.parse(cell)).isNull();
    }

    @Test
    void aDoubtfulMarkIsSettledByTheFileOrRefused() {
        assertThat(values(read(column(",", "1.234", "5")), "x")).containsExactly(1.234, 5.0);
        assertThat(values(read(column(";", "1,234", "5")), "x")).containsExactly(1.234, 5.0);
        assertThat(values(read(column(";", "1.234", "5,5")), "x")).containsExactly(1234.0, 5.5);
        assertThat(values(read(column(",", "\"1,234\"", "5.5")), "x")).containsExactly(1234.0, 5.5);
        assertThat(values(read("x;w;y | 1.234;0,5;p | 950;2;q"), "x")).containsExactly(1234.0, 950.0);
        assertThat(refusal(column(";", "950", "1.234"))).contains("data:3:", "1.234", "--decimal");
        assertThat(refusal(column(",", "\"1,234\"", "950"))).contains("--decimal");
        assertThat(values(read(column(",", "\"1,234\"", "950"), new ReadOptions().decimal(DecimalMark.POINT)), "x"))
                .containsExactly(1234.0, 950.0);
    }

    @Test
    void aLongColumnReadsAsAShortOneDoes() {
        assertThat(values(
                        read(column(",", measurements(600, "\"4,200\"")), new ReadOptions().decimal(DecimalMark.POINT)),
                        "x"))
                .startsWith(0.0, 7.0)
                .endsWith(4193.0, 4200.0);
        assertThat(values(
                        read(column(",", measurements(600, "-999.0")), new ReadOptions().missing(List.of("-999"))),
                        "x"))
                .containsSubsequence(4193.0, null);
        Object[] codes = IntStream.range(0, 3000)
                .mapToObj(row -> row % 2 == 0 ? "" + row % 600 : "A" + row % 600)
                .toArray();
        assertThat(values(read(column(",", codes)), "x")).containsExactly(codes);
    }

    @Test
    void aStrayWordAmongMeasurementsIsRefused() {
        for (String word : List.of("12O", "-", "none", "<5")) {
            assertThat(refusal(column(",", measurements(30, word))))
                    .contains("data:32:", "\"x\"", '"' + word + '"', "--missing", "--type");
        }
        assertThat(refusal(column(",", "1.5", "2.5", "ca. 3", "4"))).contains("data:4:");
        String table = column(",", measurements(30, "none"));
        assertThat(values(read(table, new ReadOptions().missing(List.of("none"))), "x"))
                .containsSubsequence(203.0, null);
        assertThat(values(read(column(",", "1.5", "203", "none"), new ReadOptions().type("x", ColumnType.TEXT)), "x"))
                .containsExactly("1.5", "203", "none");
    }

    @Test
    void aWordAmongAFewNumbersMakesCategoriesAndANote() {
        Dataset data = read(column(",", 4, 6, "4.0", 6, "rotary", 4));
        assertThat(values(data, "x")).containsExactly("4", "6", "4", "6", "rotary", "4");
        assertThat(data.notes()).anyMatch(note -> note.contains("mostly numbers") && note.contains("rotary"));
    }

    @Test
    void dashesNoneAndTheCaseOfShortCodesAreValues() {
        Object[] cells = {"-", "none", "b", "B", ".", "aa", "Aa", "Na"};
        assertThat(values(read(column(",", cells)), "x")).containsExactly(cells);
        assertThat(values(read(column(",", "AABB", "aabb", "AaBb")), "x")).containsExactly("AABB", "aabb", "AaBb");
    }

    @Test
    void theCaseOfAnAnswersLetterMeansNothingAndOtherCaseIsNoted() {
        assertThat(values(read(column(",", "Y", "N", "y", "Y", "n", "N")), "x"))
                .containsExactly("Y", "N", "Y", "Y", "N", "N");
        assertThat(new Categories(List.of("M", "F")).code("f")).isEqualTo(1);
        assertThat(read(column(",", "Y", "N", "y", "B")).notes())
                .anyMatch(note -> note.contains("\"Y\" and \"y\" are two categories"));
    }

    @Test
    void infinityIsAValueButNoTargetOrWeight() {
        assertThat(values(read(column(",", "Inf", "-inf", "2 kg", "+Infinity", "3 kg")), "x"))
                .containsExactly(
                        Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 2.0, Double.POSITIVE_INFINITY, 3.0);
        assertThat(values(read(column(",", measurements(600, "inf"))), "x")).endsWith(4193.0, Double.POSITIVE_INFINITY);
        assertThat(values(read(column(",", "inf", "sup", "inf")), "x")).containsExactly("inf", "sup", "inf");
        assertThat(refusal("x,y | 1,2 | 2,inf | 3,2")).contains("data:3:", "finite");
        assertThat(refusal("x,w,y | 1,2,p | 2,Inf,q", new ReadOptions().weight("w")))
                .contains("data:3:", "finite");
    }

    @Test
    void aRowWithADotForItsNumericTargetIsSkipped() {
        assertThat(contents(read("x,y | a,1.5 | b,. | c,2.5"))).isEqualTo("x[a, c] y[1.5, 2.5]");
        assertThat(contents(read("x,y | a,1 | b,. | c,0"))).isEqualTo("x[a, c] y[1, 0]");
    }

    @Test
    void aSpreadsheetsErrorsAreMissing() {
        assertThat(values(read(column(",", "a", "#SPILL!", "#WERT!", "#¡VALOR!", "Err:502", "#1", "#FFF")), "x"))
                .containsExactly("a", null, null, null, null, "#1", "#FFF");
    }

    @Test
    void codesAreCategoriesAndStayApart() {
        assertThat(values(read(column(",", "007", "07", "7", "7.0", "7")), "x"))
                .containsExactly("007", "07", "7", "7", "7");
        Object[] longCodes = {"9007199254740992", "9007199254740993"};
        assertThat(values(read(column(",", longCodes)), "x")).containsExactly(longCodes);
        Object[] postcodes = IntStream.range(0, 3000)
                .mapToObj(row -> "%05d".formatted(10_299 - row / 6))
                .toArray();
        String table = IntStream.range(0, postcodes.length)
                .mapToObj(row -> postcodes[row] + "," + Math.sin(row) + "," + row % 2)
                .collect(Collectors.joining("\n", "x,z,y\n", ""));
        assertThat(values(read(table), "x")).containsExactly(postcodes);
        assertThat(new Categories(List.of("007", "012")).code("7")).isZero();
        assertThat(new Categories(List.of("007", "07", "012")).code("0012")).isEqualTo(Categories.UNSEEN);
    }

    @Test
    void paddedTimesAndMeasurementsStayNumbers() {
        assertThat(values(read(column(",", "01", "12", "07")), "x")).containsExactly(1.0, 12.0, 7.0);
        assertThat(values(read("dep_time,y | 0730,p | 1815,q"), "dep_time")).containsExactly(730.0, 1815.0);
        assertThat(values(read(column(",", "007", "012.5")), "x")).containsExactly(7.0, 12.5);
        assertThat(values(read(column(",", measurements(30, "08"))), "x")).endsWith(8.0);
        assertThat(values(read(column(",", "20000000000000000000", "5")), "x")).containsExactly(2e19, 5.0);
        assertThat(values(read("x,y | 1,007 | 2,120", new ReadOptions().task(Task.REGRESS))
                        .examples()
                        .target()))
                .containsExactly(7.0, 120.0);
    }

    @Test
    void aColumnHasOneScale() {
        assertThat(values(read(column(",", "25%", "0.5", "0")), "x")).containsExactly(0.25, 0.5, 0.0);
        assertThat(values(read(column(",", "$5", "6")), "x")).containsExactly(5.0, 6.0);
        assertThat(refusal(column(",", "25%", "30"))).contains("data:3:", "percentages", "\"30\"");
        assertThat(refusal(column(",", "$5", "6", "7 €"))).contains("data:4:", "in $", "7 €");
    }

    @Test
    void aUnitAfterEveryNumberIsDropped() {
        Dataset data = read(column(",", "12.5 kg", "3 kg", "7kg"));
        assertThat(values(data, "x")).containsExactly(12.5, 3.0, 7.0);
        assertThat(data.reading().units()).containsEntry("x", "kg");
        assertThat(values(read(column(",", "9th", "10th", "11th")), "x")).containsExactly("9th", "10th", "11th");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-01-31;2024-02-01 12:00",
                "31/01/2024;01/02/2024 12:00:00",
                "1/31/24;2/1/24 12:00 PM",
                "31.01.2024;1.2.2024 12:00",
                "2024/1/31;2024-02-01T13:00:00+01:00",
                "31 Jan 2024;01-FEB-24 12:00",
                "January 31, 2024;Feb 1st 2024 12:00"
            })
    void datesAreDays(String cells) {
        Dataset data = read(column(";", (Object[]) cells.split(";")));
        assertThat(values(data, "x")).containsExactly(19753.0, 19754.5);
        assertThat(data.dates()).containsExactly("x");
    }

    @Test
    void theOrderOfDayAndMonthIsNeverGuessed() {
        String doubtful = column(",", "01/01/1970", "01/02/1970");
        assertThat(refusal(doubtful)).contains("data:3:", "--dates");
        assertThat(values(read(doubtful, new ReadOptions().dates(DateOrder.DMY)), "x"))
                .containsExactly(0.0, 31.0);
        assertThat(values(read(doubtful, new ReadOptions().dates(DateOrder.MDY)), "x"))
                .containsExactly(0.0, 1.0);
        assertThat(refusal(column(",", "31/01/2024", "01/30/2024"))).contains("data:3:", "one order");
        assertThat(refusal(column(",", "2024-01-01", "2024-01-02", "2024-02-30")))
                .contains("data:4:", "2024-02-30");
    }
}
