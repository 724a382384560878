package lamina.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import lamina.table.prepare.Unusable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeysTest extends TextRows {
    private static List<String> texts(Examples examples, String column) {
        return ((TextColumn) examples.inputs().column(column)).values();
    }

    @Test
    void aKeyGroupsTheRowsAndKeepsNoneOfItsValues() {
        List<String> rows = rows(300, row -> "Name" + row / 3 + "," + noise());
        rows.set(0, "NAME0," + noise());
        Dataset data = read(csv("who,a,b,y", rows));
        assertThat(data.examples().setAside()).containsEntry("who", Unusable.KEY);
        assertThat(groups(data.examples())).isEqualTo(100);
        assertThat(texts(data.examples(), "who")).containsExactly(TextColumn.POOL);
        assertThat(String.join(" ", data.notes()))
                .contains("100 groups", "spellings")
                .doesNotContainIgnoringCase("name0");
    }

    @Test
    void fiveRowsEachMakeACategoryUnlessTheyArePeople() {
        List<String> rows = rows(300, row -> "v" + row / 5 + "," + noise());
        assertThat(texts(examples("brand,a,b,y", rows), "brand")).hasSize(60);
        assertThat(examples("Patient name,a,b,y", rows).setAside()).containsKey("Patient name");
    }

    @Test
    void twoKeysJoinTheirGroupsUnlessTheyCross() {
        assertThat(groups(
                        examples("house,who,a,b,y", rows(400, row -> "h" + row / 4 + ",p" + row / 2 + "," + noise()))))
                .isEqualTo(100);
        assertThat(groups(examples(
                        "card,phone,a,b,y", rows(400, row -> "c" + row / 2 + ",p" + row % 200 + "," + noise()))))
                .isEqualTo(100);
        Dataset crossed = read(csv(
                "buyer,seller,a,b,y", rows(600, row -> "b" + row / 3 + ",s" + random.nextInt(200) + "," + noise())));
        assertThat(groups(crossed.examples())).isEqualTo(200);
        assertThat(crossed.notes()).anyMatch(note -> note.startsWith("\"seller\" would chain"));
    }

    @Test
    void aNumberWithSeveralRowsEachGroupsThem() {
        List<String> results = rows(150, person -> coin());
        List<String> rows = shuffled(rows(450, row -> 7 * (row / 3) + "," + number() + "," + results.get(row / 3)));
        Examples named = examples("patient_no,a,y", rows);
        assertThat(named.setAside()).containsEntry("patient_no", Unusable.KEY);
        assertThat(groups(named)).isEqualTo(150);
        assertThat(groups(examples("k,a,y", rows))).isEqualTo(150);
        Examples replicates = examples("k,a,y", rows(450, row -> row / 3 + "," + number() + "," + row / 225));
        assertThat(replicates.setAside()).isEmpty();
        assertThat(groups(replicates)).isEqualTo(450);
    }

    @ParameterizedTest
    @ValueSource(strings = {"k", "account_no", "Unnamed: 0"})
    void aSerialNumberIsNoInput(String name) {
        List<String> gaps = rows(300, row -> 100_000 + 12 * row + random.nextInt(12) + "," + noise());
        for (List<String> rows : List.of(gaps, shuffled(gaps), rows(300, row -> row % 220 + "," + noise()))) {
            Examples examples = examples(name + ",a,b,y", rows);
            assertThat(examples.setAside()).containsEntry(name, Unusable.ID);
            assertThat(groups(examples)).isEqualTo(300);
        }
    }

    @Test
    void aSavedIndexIsNoInputInAnyOrder() {
        List<String> rows = rows(200, row -> random.nextInt(1000) + "," + noise());
        assertThat(examples(",a,b,y", rows).setAside()).containsKey("c1");
        assertThat(examples("k,a,b,y", rows).setAside()).isEmpty();
    }

    @Test
    void aQuantityIsAnInputThoughEachRowHasItsOwn() {
        List<String> sorted = rows(200, row -> row + 1 + "," + noise());
        assertThat(examples("Dose (mg),a,b,y", sorted).setAside()).isEmpty();
        assertThat(examples("k,a,b,y", shuffled(sorted)).setAside()).isEmpty();
        assertThat(examples("k,a,b,y", rows(200, row -> 5 * row + "," + noise()))
                        .setAside())
                .isEmpty();
        assertThat(examples("k,a,b,y", rows(200, row -> 1820 + row + "," + noise()))
                        .setAside())
                .isEmpty();
    }

    @Test
    void rareValuesArePooledAmongManyButNotAmongFew() {
        List<String> towns = rows(300, row -> "t" + row % 30 + "," + noise());
        towns.addAll(rows(9, row -> (row < 5 ? "five," : "four,") + noise()));
        assertThat(texts(examples("town,a,b,y", towns), "town"))
                .contains("five", TextColumn.POOL)
                .doesNotContain("four");
        assertThat(texts(examples("town,a,b,y", rows(101, row -> "t" + row / 10 + "," + noise())), "town"))
                .contains("t10");
        assertThat(texts(examples("residue,a,b,y", rows(52, row -> (char) ('A' + row / 2) + "," + noise())), "residue"))
                .hasSize(26);
    }

    @Test
    void commonValuesStayAnInputBesideALongTail() {
        Examples examples = examples(
                "town,a,b,y", rows(600, row -> (row < 400 ? "big" + row % 4 : "small" + row / 2) + "," + noise()));
        assertThat(examples.setAside()).isEmpty();
        assertThat(texts(examples, "town")).containsExactly("big0", "big1", "big2", "big3", TextColumn.POOL);
        assertThat(groups(examples)).isEqualTo(400 + 100);
    }

    @Test
    void theRowsOfOnePersonAreOneSightingAndACountIsMany() {
        List<String> rows =
                rows(1200, row -> row / 6 + "," + (row < 6 ? "astronaut" : "job" + row / 6 % 25) + "," + noise());
        assertThat(texts(examples("patient,job,a,b,y", rows), "job"))
                .hasSize(26)
                .doesNotContain("astronaut");
        String counted = csv("town,n,y", rows(40, row -> "t" + row + "," + (row == 0 ? 4 : 5) + "," + coin()));
        assertThat(texts(read(counted, new ReadOptions().count("n")).examples(), "town"))
                .hasSize(40)
                .doesNotContain("t0");
    }

    @Test
    void aSmallBatchIsReadAsTheFirstFileWas() {
        Reading first = read(csv("who,town,a,b,y", rows(600, row -> "n" + row / 2 + ",t" + row % 30 + "," + noise())))
                .reading();
        Examples batch = read(
                        "who,town,a,b,y | Ann,t1,1,2,yes | Ann,t1,2,3,yes | Bob,Thule,3,4,no",
                        new ReadOptions().after(first).known("town", List.of("t1")))
                .examples();
        assertThat(batch.setAside()).containsKey("who");
        assertThat(texts(batch, "town")).containsExactly("t1", TextColumn.POOL);
    }
}
