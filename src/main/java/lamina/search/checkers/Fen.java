package lamina.search.checkers;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.table.InputException;

/** A position as text: the side to move, then each side's squares, as in {@code B:W21-32:B1,2,K15}. */
public final class Fen {
    private static final Pattern WHOLE =
            Pattern.compile("([BW]):([BW])([^:]*):([BW])([^:]*?)(?::H\\d+)?(?::F\\d+)?\\.?");
    private static final Pattern PIECES = Pattern.compile("(K?)(\\d{1,2})(?:-(\\d{1,2}))?");

    private Fen() {}

    /** Reads a position, or throws an {@link InputException} that says what is wrong with the text. */
    public static CheckersPosition parse(String text) {
        Matcher whole = WHOLE.matcher(text.replaceAll("\\s", "").toUpperCase(Locale.ROOT));
        if (!whole.matches() || whole.group(2).equals(whole.group(4))) {
            throw wrong(text, "should give the side to move and both sides' squares, such as B:W21-32:B1,2,K15");
        }
        long[] sides = new long[2];
        long kings = 0;
        for (int group = 2; group <= 4; group += 2) {
            int side = whole.group(group).equals("B") ? 0 : 1;
            for (String item : whole.group(group + 1).split(",", -1)) {
                long squares = item.isEmpty() ? 0 : squares(text, item);
                if ((squares & (sides[0] | sides[1])) != 0) {
                    throw wrong(text, "has two pieces on square " + Squares.number(squares & (sides[0] | sides[1])));
                }
                sides[side] |= squares;
                kings |= item.startsWith("K") ? squares : 0;
            }
        }
        long uncrowned = ((sides[0] & Squares.WHITE_BACK_ROW) | (sides[1] & Squares.BLACK_BACK_ROW)) & ~kings;
        if (uncrowned != 0) {
            int square = Squares.number(uncrowned);
            throw wrong(text, "has a man on " + square + ", where it would be crowned; write K" + square);
        }
        return new CheckersPosition(sides[0], sides[1], kings, whole.group(1).equals("B"));
    }

    static String format(CheckersPosition position) {
        return (position.blackToMove() ? "B" : "W") + ":W" + list(position.white(), position.kings()) + ":B"
                + list(position.black(), position.kings());
    }

    private static String list(long pieces, long kings) {
        return IntStream.rangeClosed(1, Squares.COUNT)
                .filter(square -> (pieces & Squares.of(square)) != 0)
                .mapToObj(square -> ((kings & Squares.of(square)) != 0 ? "K" : "") + square)
                .collect(Collectors.joining(","));
    }

    private static long squares(String text, String item) {
        Matcher pieces = PIECES.matcher(item);
        if (pieces.matches()) {
            int first = Integer.parseInt(pieces.group(2));
            int last = pieces.group(3) == null ? first : Integer.parseInt(pieces.group(3));
            if (first >= 1 && first <= last && last <= Squares.COUNT) {
                return Squares.range(first, last);
            }
        }
        throw wrong(text, "has \"" + item + "\"; squares are 1 to 32, with K before a king's");
    }

    private static InputException wrong(String text, String problem) {
        return new InputException("the position \"" + text + "\" " + problem);
    }
}
