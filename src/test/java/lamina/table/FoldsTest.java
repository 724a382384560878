package lamina.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import lamina.table.prepare.Folds;
import lamina.table.prepare.Unusable;
import org.junit.jupiter.api.Test;

class FoldsTest extends TextRows {
    private static LocalDate day(int number) {
        return LocalDate.of(2020, 1, 1).plusDays(number);
    }

    private static List<Integer> groups(Examples examples, int[] rows) {
        return Arrays.stream(rows).mapToObj(row -> examples.groups()[row]).toList();
    }

    /** The folds, once it is clear that they keep the groups whole and the times in order. */
    private static Folds dealt(Examples examples) {
        Folds folds = Folds.of(examples, 5, 800, 0);
        assertThat(folds.held()).isNotEmpty().doesNotHaveDuplicates();
        for (Folds.Fold fold : folds.list()) {
            assertThat(groups(examples, fold.held())).doesNotContainAnyElementsOf(groups(examples, fold.training()));
            if (folds.later()) {
                double[] times = Objects.requireNonNull(examples.time()).numbers();
                double first = Arrays.stream(fold.held())
                        .mapToDouble(row -> times[row])
                        .min()
                        .orElseThrow();
                assertThat(Arrays.stream(fold.training())).noneMatch(row -> times[row] >= first);
            }
        }
        return folds;
    }

    @Test
    void eachFoldHasItsShareOfARareClass() {
        Examples examples = examples("a,y", rows(200, row -> number() + (row % 20 == 0 ? ",rare" : ",usual")));
        Folds folds = dealt(examples);
        assertThat(folds.later()).isFalse();
        assertThat(folds.list()).hasSize(5).allSatisfy(fold -> assertThat(
                        Arrays.stream(fold.held()).filter(row -> row % 20 == 0))
                .hasSize(2));
    }

    @Test
    void unevenWeightsNeedMoreFolds() {
        Examples even = examples("a,b,y", rows(5000, row -> noise()));
        assertThat(dealt(even).list()).hasSize(1);
        assertThat(dealt(even.withWeights(random.doubles(5000)
                                .map(u -> u < 0.05 ? 100 : 1)
                                .toArray()))
                        .list())
                .hasSize(5);
    }

    @Test
    void laterRowsAreHeldOutAndTiesStayTogether() {
        Folds folds = dealt(examples(
                "when,a,b,y", shuffled(rows(300, row -> (row % 50 == 0 ? "" : day(row / 40)) + "," + noise()))));
        assertThat(folds.later()).isTrue();
        assertThat(folds.held().length).isBetween(120, 200);
    }

    @Test
    void aPanelHoldsOutLaterRowsOfOtherPeople() {
        Examples panel = examples(
                "who,when,a,b,y",
                rows(400, row -> "n" + row / 4 + "," + day(30 * (row % 4) + random.nextInt(30)) + "," + noise()));
        Folds folds = dealt(panel);
        assertThat(groups(panel)).isEqualTo(100);
        assertThat(folds.later()).isTrue();
        assertThat(folds.list()).allMatch(fold -> fold.training().length > 180);
    }

    @Test
    void onlyAColumnThatSaysWhenARowHappenedOrdersThem() {
        List<String> dates =
                rows(100, row -> day(-random.nextInt(20_000)) + "," + day(random.nextInt(300)) + "," + noise());
        assertThat(examples("DateOfBirth,seen,a,b,y", dates).time())
                .extracting(NumberColumn::name)
                .isEqualTo("seen");
        assertThat(read(csv("dob,seen,a,b,y", dates), new ReadOptions().ignore(List.of("seen")))
                        .examples()
                        .time())
                .isNull();
        List<String> days = rows(100, row -> row + "," + noise());
        assertThat(examples("day,a,b,y", days).time()).isNotNull();
        assertThat(examples("day,a,b,y", shuffled(days)).time()).isNull();
    }

    @Test
    void aGivenTimeNeedNotBeAnInput() {
        String text = csv("a,b,y,wave", rows(100, row -> noise() + "," + row / 50));
        Examples examples = read(text, new ReadOptions().time("wave").ignore(List.of("wave")))
                .examples();
        assertThat(examples.inputs().names()).containsExactly("a", "b");
        assertThat(dealt(examples).held()).hasSize(50).startsWith(50);
        assertThat(refusal("t,a,y | late,1,p | early,2,q", new ReadOptions().time("t")))
                .contains("no order");
        assertThat(refusal("t,a,y | 1,1,p | 1,2,q", new ReadOptions().time("t")))
                .contains("no rows are later");
    }

    @Test
    void aHugeCountIsHeldOutInProportionByAFewRows() {
        Examples examples = read(
                        "a,y,n | p,yes,3000000000 | p,no,1000000000 | q,no,7 | q,yes,0", new ReadOptions().count("n"))
                .examples();
        assertThat(examples.total()).isEqualTo(4_000_000_007L);
        assertThat(examples.rows()).isLessThan(60);
        Examples held = examples.select(dealt(examples).list().get(0).held());
        double yes = Unusable.sizes((TextColumn) held.target(), held.counts())[0];
        assertThat(held.total() / 4e9).isCloseTo(0.2, within(1e-3));
        assertThat(yes / held.total()).isCloseTo(0.75, within(1e-3));
    }

    @Test
    void aSmallTotalIsWrittenOutWithItsWeights() {
        ReadOptions options = new ReadOptions().count("n").weight("w");
        Examples examples = read("a,y,n,w | p,yes,2,0.5 | q,no,1,3", options).examples();
        assertThat(examples.weights()).containsExactly(0.5, 0.5, 3);
        assertThat(groups(examples)).isEqualTo(3);
        assertThat(refusal("a,y,n,w | p,yes,2,1 | q,no,1.5,3", options)).contains("data:3:", "whole number");
    }
}
