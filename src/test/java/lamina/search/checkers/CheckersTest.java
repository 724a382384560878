package lamina.search.checkers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import lamina.search.History;
import lamina.table.InputException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckersTest {
    private static final Checkers GAME = Checkers.GAME;

    private static long perft(CheckersPosition position, int depth) {
        return depth == 0
                ? 1
                : GAME.successors(position).stream()
                        .mapToLong(next -> perft(next, depth - 1))
                        .sum();
    }

    private static List<String> moves(String fen) {
        CheckersPosition position = Fen.parse(fen);
        return GAME.successors(position).stream()
                .map(next -> Notation.format(position, next))
                .toList();
    }

    private static History<CheckersPosition> played(String fen, List<String> moves) {
        List<CheckersPosition> states = new ArrayList<>(List.of(Fen.parse(fen)));
        moves.forEach(move -> states.add(Notation.play(states.get(states.size() - 1), move)));
        return new History<>(GAME, states);
    }

    @ParameterizedTest
    @CsvSource({"1,7", "2,49", "3,302", "4,1469", "5,7361", "6,36768", "7,179740"})
    void countsThePublishedNumberOfMoves(int depth, long nodes) {
        assertThat(perft(GAME.start(), depth)).isEqualTo(nodes);
    }

    @Property(tries = 300, seed = "1")
    void bitboardsAgreeWithAPlainBoard(@ForAll long seed) {
        Random random = new Random(seed);
        char[][] board = new char[8][8];
        for (int square = 0; square < 32; square++) {
            char piece = "bwBW-----".charAt(random.nextInt(9));
            board[square / 4][PlainBoard.column(square)] = PlainBoard.crowned(piece, square / 4);
        }
        PlainBoard plain = new PlainBoard(board, random.nextBoolean());
        CheckersPosition position = Fen.parse(plain.fen());
        assertThat(GAME.successors(position))
                .containsExactlyInAnyOrderElementsOf(plain.successors().stream()
                        .map(next -> Fen.parse(next.fen()))
                        .toList());
        assertThat(GAME.over(position)).isEqualTo(plain.successors().isEmpty());
        assertThat(Fen.parse(Fen.format(position))).isEqualTo(position);
    }

    @Test
    void aJumpIsForcedAndGoesOnButAnyMayBeChosen() {
        assertThat(moves("B:W6,15,16:B1,4,12")).containsExactlyInAnyOrder("1x10x19", "12x19");
    }

    @Test
    void beingCrownedEndsTheMove() {
        assertThat(moves("B:W26,27:B22")).containsExactly("22x31");
        assertThat(moves("B:W26,27:BK22")).containsExactly("22x31x24");
    }

    @Test
    void aKingMayJumpRoundToWhereItStarted() {
        assertThat(Fen.format(Notation.play(Fen.parse("B:W6,7,14,15:BK2"), "2x9x18x11x2")))
                .isEqualTo("W:W:BK2");
    }

    @Test
    void whoCannotMoveHasLost() {
        assertThat(played("W:W5:B1", List.of()).result()).hasValue(1);
    }

    @Test
    void theThirdAppearanceOfAPositionDraws() {
        List<String> moves = List.of("1-5", "32-28", "5-1", "28-32", "1-5", "32-28", "5-1", "28-32");
        assertThat(played("B:WK32:BK1", moves.subList(0, 7)).result()).isEmpty();
        assertThat(played("B:WK32:BK1", moves).result()).hasValue(0);
    }

    @Test
    void fortyMovesEachWithoutProgressDraw() {
        List<CheckersPosition> states = new ArrayList<>(List.of(Fen.parse("B:WK29,K32:BK1,K4")));
        while (states.size() <= 80) {
            assertThat(new History<>(GAME, states).result()).isEmpty();
            states.add(GAME.successors(states.get(states.size() - 1)).stream()
                    .filter(next -> !states.contains(next)
                            && next.black() < Squares.of(17)
                            && (next.white() & Squares.range(1, 20)) == 0)
                    .max(Comparator.comparingLong(next -> GAME.successors(next).stream()
                            .filter(later -> !states.contains(later))
                            .count()))
                    .orElseThrow());
        }
        assertThat(new History<>(GAME, states).result()).hasValue(0);
    }

    @Test
    void describesTheSquaresAsTheTablesDo() {
        int[] values = new int[32];
        GAME.describe(Fen.parse("b: w9,k32 : b1,k8."), values);
        assertThat(Arrays.stream(values)
                        .mapToObj(GAME.primitives().get(0).labels()::get)
                        .collect(Collectors.joining()))
                .isEqualTo("b------Bw----------------------W");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "W21:B1#should give the side to move",
                "B:W33:B1#squares are 1 to 32",
                "B:W9:B5-10#two pieces on square 9",
                "B:W2:B9#write K2"
            })
    void refusesAWrongPosition(String fen, String message) {
        assertThatThrownBy(() -> Fen.parse(fen))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void theHandwrittenPlayerValuesEachTerm() {
        // Black: a guard with two steps, and a man three rows on, in the centre, with two. White: a king with one step.
        assertThat(Opponent.HANDWRITTEN.of(Fen.parse("B:WK29:B2,15")))
                .isEqualTo((100 + 12 + 4) + (100 + 3 + 5 + 4) - (150 + 2));
        assertThat(Opponent.HANDWRITTEN.of(GAME.start())).isZero();
    }
}
