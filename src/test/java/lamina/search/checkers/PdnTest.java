package lamina.search.checkers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import lamina.search.AlphaBeta;
import lamina.search.Match;
import lamina.table.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PdnTest {
    private static final String CLEAN = "[Result \"1-0\"]\n1. 11-15 22-18 2. 15x22 25x18 1-0\n";

    private static Pdn parse(String text) {
        return new PdnParser("games.pdn", text).parse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFMy games\r\n\r\n[Event \"a \\\"b\\\" [c]\"]\r\n[RESULT \"1-0\"] \r\n1.11-15 22-18\r\n2.15x22 25x18\r\n",
                "1. 11-15! {best, (as 9-14\n is not)} 1... 22-18?! (24-20 2. 8-11 (9-13) 1-0) 2. 15-22* $1 25X18 1-0",
                "% a note\n[GameType \"21\"]\n11 - 15, 22 \u2013 18, 15:22, 25\u00d718 2-0"
            })
    void readsGamesAsPeopleWriteThem(String text) {
        assertThat(parse(text)).isEqualTo(parse(CLEAN));
        assertThat(parse(text).games().get(0).states()).hasSize(5);
    }

    @Test
    void reportsAndSkipsAGameWithAnIllegalMove() {
        Pdn file = parse(CLEAN + "[Event \"\"]\n1. 11-15 22-18\n2. 9-13 18x11 0-1\n" + CLEAN);
        assertThat(file.games()).hasSize(2);
        assertThat(file.skipped())
                .containsExactly("games.pdn:5: skipped game 2: the move 9-13 is illegal; Black can play 15x22.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[GameType \"20\"] 1. 11-15 1-0",
                "1. 11-15 e2-e4 1-0",
                "1. 11-15 (9-13 1-0",
                "1. 11-15 {open 1-0",
                "[FEN \"B:W6,7,14,15,22:BK2\"] 2x25 1-0"
            })
    void skipsWhatItCannotBeSureOf(String text) {
        Pdn file = parse(text + "\n" + CLEAN);
        assertThat(file.skipped()).hasSize(1);
        assertThat(file.games()).isEqualTo(parse(CLEAN).games());
    }

    @Test
    void startsFromAPositionAndFillsInAJump() {
        Match.Played<CheckersPosition> game =
                parse("[FEN \"W:W26:B22,14,3.\"]\n1. 26x10 0-1").games().get(0);
        assertThat(Fen.format(game.states().get(1))).isEqualTo("B:W10:B3");
        assertThat(game.result()).isEqualTo(-1);
    }

    @Test
    void aGameWithoutAResultIsCountedApart() {
        assertThat(parse("[Result \"*\"]\n1. 11-15 *\n" + CLEAN))
                .isEqualTo(new Pdn(parse(CLEAN).games(), 1, List.of()));
    }

    @Test
    void aGameEndsWhereTheNextBeginsThoughNoTagsPartThem() {
        String won = "1. 11-15 * 1. ... 23-19 2. 8-11 22-17 1-0";
        assertThat(parse(won).games())
                .singleElement()
                .matches(game -> game.states().size() == 5);
        assertThat(parse("1. 11-15 23-19 *\n1. 9-14 *\n1.10-14 22-18\n" + won))
                .isEqualTo(new Pdn(parse(won).games(), 3, List.of()));
    }

    @Test
    void refusesAFileWithoutGames() {
        assertThatThrownBy(() -> parse("id,tiles\n"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no game");
    }

    @ParameterizedTest
    @ValueSource(strings = {"B:W21-32:B1-12", "W:W21-28,K30:B1-9"})
    void readsBackTheGamesThatItWrites(String fen) {
        AlphaBeta<CheckersPosition> player = new AlphaBeta<>(Checkers.GAME, Opponent.HANDWRITTEN, 2);
        Match<CheckersPosition> match = Match.play(player, player, Fen.parse(fen), 6, 1);
        assertThat(parse(Pdn.format(match, "a \"b\"]\n", "c\\")).games()).isEqualTo(match.games());
    }
}
