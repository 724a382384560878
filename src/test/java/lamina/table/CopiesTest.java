package lamina.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.Collectors;
import lamina.table.prepare.Codes;
import lamina.table.prepare.Unusable;
import org.junit.jupiter.api.Test;

class CopiesTest extends TextRows {
    private final List<String> noise = rows(150, row -> noise());

    @Test
    void copiesCountOnceHoweverManyThereAre() {
        Dataset data = read(csv("a,b,y", shuffled(times(4, noise))));
        assertThat(data.examples().weights()).hasSize(150).containsOnly(1);
        assertThat(data.notes()).anyMatch(note -> note.contains("copies") && note.contains("450 rows"));
        assertThat(examples("c,a,b,y", rows(153, row -> row % 150 / 7.0 + "," + noise.get(row % 150)))
                        .rows())
                .isEqualTo(150);
        List<String> drawn = rows(600, row -> noise.get(random.nextInt(150)));
        assertThat(examples("a,b,y", drawn).rows())
                .isEqualTo(drawn.stream().distinct().count());
    }

    @Test
    void copiesMayDifferInAnIdOrAWeight() {
        assertThat(examples("id,a,b,y", rows(450, row -> row + "," + noise.get(row % 150)))
                        .rows())
                .isEqualTo(150);
        String weighted = csv("w,a,b,y", rows(300, row -> (row < 150 ? "1," : "3,") + noise.get(row % 150)));
        assertThat(read(weighted, new ReadOptions().weight("w")).examples().weights())
                .hasSize(150)
                .containsOnly(2);
    }

    @Test
    void copiesDoNotMakeACategoryOfAName() {
        Examples examples = examples("who,a,b,y", times(6, rows(150, row -> "n" + row + "," + noise.get(row))));
        assertThat(examples.setAside()).containsEntry("who", Unusable.ID);
    }

    @Test
    void anOversampledClassKeepsItsShare() {
        List<String> rows = rows(180, row -> number() + "," + number() + ",no");
        rows.addAll(times(9, rows(20, row -> number() + "," + number() + ",yes")));
        Examples examples = examples("a,b,y", rows);
        assertThat(examples.rows()).isEqualTo(200);
        assertThat(Codes.of(examples.target()).sums(examples.weights()))
                .containsExactly(new double[] {180, 180}, within(1e-9));
    }

    @Test
    void aWholeTableRepeatedIsFoundEvenWhereRowsRepeatByChance() {
        List<String> rows = rows(200, row -> random.nextInt(8) + "," + random.nextInt(8) + "," + coin());
        assertThat(examples("a,b,y", rows).rows()).isEqualTo(200);
        assertThat(examples("a,b,y", times(3, rows)).rows()).isEqualTo(200);
    }

    @Test
    void columnsThatFollowFromOneAnotherRepeatHonestly() {
        List<String> cells = rows(25, i -> i / 5 + "," + 2 * (i / 5) + "," + i % 5 + ",k" + i % 5 + "," + i % 2);
        assertThat(examples("a,twice,b,kind,y", rows(1000, row -> cells.get(random.nextInt(25))))
                        .rows())
                .isEqualTo(1000);
        List<String> products = rows(60, i -> "p" + i + "," + noise());
        assertThat(examples("product,price,size,y", rows(1200, row -> products.get(random.nextInt(60))))
                        .rows())
                .isEqualTo(1200);
        assertThat(examples("store,y", times(12, rows(60, i -> "s" + i + "," + coin())))
                        .rows())
                .isEqualTo(720);
    }

    @Test
    void correlatedColumnsRepeatHonestly() {
        String header = String.join(",", rows(16, column -> "v" + column)) + ",y";
        List<String> votes = rows(
                600,
                row -> random.doubles(16)
                                .mapToObj(chance -> (chance < 0.1) == (row % 2 == 0) ? "y" : "n")
                                .collect(Collectors.joining(","))
                        + "," + row % 2);
        assertThat(votes.stream().distinct().count()).isLessThan(400);
        assertThat(examples(header, votes).rows()).isEqualTo(600);
    }

    @Test
    void aCommonRowOfZerosStaysBesideCopies() {
        List<String> rows = times(3, noise);
        rows.addAll(rows(200, row -> "0,0,no"));
        assertThat(examples("a,b,y", rows).rows()).isEqualTo(150 + 200);
    }

    @Test
    void countedRowsAreNeverCopies() {
        String text = csv("n,a,b,y", rows(300, row -> "1," + noise.get(row % 150)));
        assertThat(read(text, new ReadOptions().count("n")).examples().rows()).isEqualTo(300);
    }
}
