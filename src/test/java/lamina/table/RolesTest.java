package lamina.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RolesTest extends Samples {
    private static String table(String header, int rows, IntFunction<String> row) {
        return header + "\n" + IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n"));
    }

    @Test
    void weightsGroupsAndIgnoredColumnsAreNoInputs() {
        Dataset data = read(
                "x,y,w,game,note | 1,p,2,a,? | 2,q,0,a,! | 3,,1,b,! | 4,q,0.5,,! | 5,q,1,a,!",
                new ReadOptions().weight("w").group("Game").ignore(List.of("note")));
        assertThat(contents(data)).isEqualTo("x[1.0, 4.0, 5.0] y[p, q, q]");
        assertThat(data.examples().weights()).containsExactly(2, 0.5, 1);
        assertThat(data.examples().groups()).containsExactly(0, 1, 0);
        assertThat(data.notes())
                .contains(
                        "Read as the target's classes: \"y\", the last column.",
                        "Read as numbers: x.",
                        "Skipped 1 row with no target (line 4).",
                        "Skipped 1 row of weight 0 (line 3).");
    }

    @Test
    void wrongRolesAreRefused() {
        String text = "size,w,class | 1,1,p | 2,-1,q";
        assertThat(refusal(text, new ReadOptions().target("clas"))).contains("Did you mean \"class\"?");
        assertThat(refusal(text, new ReadOptions().type("sise", ColumnType.TEXT)))
                .contains("--type", "\"size\"");
        assertThat(refusal(text, new ReadOptions().weight("w"))).contains("data:3:", "\"-1\"");
        assertThat(refusal(text, new ReadOptions().target("w").group("w"))).contains("one part");
        assertThat(refusal(text, new ReadOptions().ignore(List.of("size", "w"))))
                .contains("no column to learn from");
        assertThat(refusal(text, new ReadOptions().task(Task.REGRESS))).contains("data:2:", "must be a number");
        assertThat(refusal("x,y | 1,p | 2,p")).contains("single class");
        assertThat(refusal("x,y | 1, | 2,?")).contains("no row has a value");
        assertThat(refusal(table("x,y", 20, row -> row % 3 + ",name" + row))).contains("as in an ID");
    }

    @Test
    void theTaskFollowsTheTargetsValues() {
        assertThat(values(read("x,y | a,+1 | b,-1 | a,1.0 | b,+1").examples().target()))
                .containsExactly("+1", "-1", "+1", "+1");
        assertThat(read(table("x,y", 60, row -> row % 7 + "," + row % 10))
                        .examples()
                        .target())
                .isInstanceOf(TextColumn.class);
        assertThat(read(table("x,y", 600, row -> row % 7 + "," + row % 21))
                        .examples()
                        .target())
                .isInstanceOf(NumberColumn.class);
        assertThat(read("x,y | a,0.5 | b,1").examples().target()).isInstanceOf(NumberColumn.class);
        assertThat(values(read("x,y | a,0.50 | b,1", new ReadOptions().task(Task.CLASSIFY))
                        .examples()
                        .target()))
                .containsExactly("0.50", "1");
        assertThat(values(read("x,y | a,0 | b,1", new ReadOptions().task(Task.REGRESS))
                        .examples()
                        .target()))
                .containsExactly(0.0, 1.0);
    }

    @Test
    void idsAndConstantsStayInPlaceButAreSetAside() {
        String text = table(
                "row,name,OrderId,income,same,void,flag,y",
                30,
                row -> row + ",n" + row + "," + row * 91 + "," + row * 77 + ",k,," + (row % 2 == 0 ? "k" : "") + ","
                        + row / 15);
        Examples examples = read(text).examples();
        assertThat(examples.inputs().names()).hasSize(7);
        assertThat(examples.setAside())
                .hasToString("{row=an ID, name=an ID, OrderId=an ID, same=constant, void=empty}");
        assertThat(read(text, new ReadOptions().type("row", ColumnType.NUMBER))
                        .examples()
                        .setAside())
                .doesNotContainKey("row");
        assertThat(read(table("year,y", 30, row -> 1990 + row + "," + row / 15))
                        .examples()
                        .setAside())
                .isEmpty();
    }

    @Test
    void aSequenceBecomesARunOfColumns() {
        Dataset data = read("dna,t,y | ac g,1,p | TC,2,q | ,3,q", new ReadOptions().sequence("dna"));
        assertThat(contents(data))
                .startsWith("dna[ACG, TC, null] dna_1[A, T, null] dna_2[C, C, null] dna_3[G, null, null] t[");
        assertThat(data.positions()).containsExactly("dna_1", "dna_2", "dna_3");
        assertThat(contents(read("bits,y | 01,p | 10,q", new ReadOptions().sequence("bits"))))
                .startsWith("bits[01, 10] bits_1[0, 1] bits_2[1, 0]");
    }
}
