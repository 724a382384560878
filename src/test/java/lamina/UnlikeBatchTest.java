package lamina;

import static lamina.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import lamina.model.Model;
import lamina.table.Examples;
import lamina.table.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An update by rows that are unlike the earlier ones keeps what those taught. */
class UnlikeBatchTest {
    private static final String CONFINE = "Confine the new features to rows like the new ones";

    @TempDir
    Path folder;

    private static Examples days(int from, DoubleUnaryOperator level) {
        return Rows.of("day,x,y", 300, from, (random, at) -> {
            int x = random.nextInt(4);
            return row(from + at + 0.5, x, level.applyAsDouble(from + at) + 20 * x + 3 * random.nextGaussian());
        });
    }

    private static Examples site(String site, double level, double slope) {
        return Rows.of(
                "site,x,y",
                400,
                site.hashCode(),
                (random, at) -> row(
                        site.split("/")[at % site.split("/").length],
                        at / 2 % 5,
                        level
                                + slope * (at / 2 % 5)
                                + random.nextGaussian()
                                + (at % 2 == 0 && site.contains("/") ? 4 : 0)));
    }

    private static Model assertBothKept(Examples first, Examples second, Supplier<LearnOptions> options) {
        Model before = Lamina.learn(first, options.get());
        Model after = Rows.update(before, second, options.get());
        assertThat(Rows.score(after, first)).isGreaterThan(Rows.score(before, first) - 0.02);
        assertThat(Rows.score(after, second)).isGreaterThan(0.85);
        return after;
    }

    private Supplier<LearnOptions> knowing(String rule) throws IOException {
        Path file = Files.writeString(folder.resolve("known.drl"), "rule \"known\" " + rule + " end");
        return () -> Rows.options().rules(file);
    }

    @Test
    void aLaterAndAnEarlierStretchOfATrend() {
        Model later = assertBothKept(days(0, day -> day), days(300, day -> day), Rows::options);
        assertThat(Rows.predict(later, "day,x", 610, 0)).isGreaterThan(570);
        assertBothKept(days(300, day -> day), days(0, day -> day), Rows::options);
    }

    @Test
    void aNewLevelAlongAColumnThatTheModelDidNotRead() {
        assertThat(Rows.rules(assertBothKept(days(0, day -> 0), days(300, day -> 80), Rows::options)))
                .contains(CONFINE);
    }

    @Test
    void laterRowsThatAgreeNeedNothingOfTheirOwn() {
        assertThat(Rows.rules(assertBothKept(days(0, day -> 0), days(300, day -> 0), Rows::options)))
                .doesNotContain(CONFINE);
    }

    @Test
    void anotherSiteWithAnotherSlope() {
        assertBothKept(site("north/south", 0, 3), site("east", 30, -3), Rows::options);
        assertBothKept(site("north", 0, 3), site("east", 30, 3), Rows::options);
    }

    @Test
    void aBatchThatReachesFurtherThanTheEarlierRows() {
        assertBothKept(
                days(0, day -> day),
                Rows.of("day,x,y", 600, 9, (random, at) -> row(at + 0.25, 1, at + 20 + 3 * random.nextGaussian())),
                Rows::options);
    }

    @Test
    void aDirectionHoldsAcrossTheJoin() throws IOException {
        Model after = assertBothKept(
                days(0, day -> day), days(300, day -> day), knowing("when then insert(new Rising(\"day\", \"y\"));"));
        assertThat(IntStream.range(0, 130)
                        .mapToDouble(step -> Rows.predict(after, "day,x", 5 * step, 1))
                        .toArray())
                .isSorted();
    }

    private static Examples people(String header, long seed) {
        return Rows.of(header, 500, seed, (random, at) -> {
            boolean woman = random.nextBoolean();
            double x = random.nextGaussian();
            return row(woman ? "f" : "m", x, Made.draw(2 * x + (woman ? 2 : -2), random));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"Legal Sex", "LEGAL-SEX", "gender"})
    void aBanHoldsHoweverTheBatchSpellsItsColumn(String name) throws IOException {
        for (String rule : List.of(
                "when $p : Primitive(name matches \"legal.*\") then insert(new Forbid($p.name));",
                "when $c : Candidate(columns contains \"legal_sex\") then insert(new Veto($c, \"unfair\"));")) {
            Supplier<LearnOptions> options = knowing(rule);
            Model after = Rows.update(
                    Lamina.learn(people("legal_sex,x,y", 1), options.get()), people(name + ",x,y", 2), options.get());
            assertThat(after.columns()).containsExactly("x");
        }
    }

    @Test
    void aBanThatNoLongerFiresIsRefused() throws IOException {
        Supplier<LearnOptions> options =
                knowing("when $p : Primitive(numeric == false) then insert(new Forbid($p.name));");
        Model before = Lamina.learn(people("sex,x,y", 1), options.get());
        Examples recoded = Rows.of("sex,x,y", 200, 1, (random, at) -> row(at % 2, random.nextGaussian(), at % 2 == 0));
        assertThatThrownBy(() -> Rows.update(before, recoded, options.get()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("sex");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5, 12, 40})
    void aSmallBatchOfBoardsIsNoCrash(int rows) {
        Model before = Lamina.learn(
                Made.part(Made.ticTacToe(), 0, 300, 1), Rows.options().layout("grid:3x3"));
        assertThat(Rows.score(
                        Rows.update(before, Made.part(Made.ticTacToe(), 300, 300 + rows, 1), Rows.options()),
                        Made.ticTacToe()))
                .isEqualTo(1);
    }
}
