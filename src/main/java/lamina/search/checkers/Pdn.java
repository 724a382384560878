package lamina.search.checkers;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import lamina.search.Match;
import lamina.table.InputException;
import org.apache.commons.text.WordUtils;

/**
 * The games of a file in Portable Draughts Notation. As in the archives of English draughts, 1-0 means that Black won.
 *
 * @param games those that replay, and have a result
 * @param unfinished how many more replay, but have no result
 * @param skipped for each game that does not replay: the file, the line and why
 */
public record Pdn(List<Match.Played<CheckersPosition>> games, int unfinished, List<String> skipped) {
    static final int MAX_BYTES = 64 << 20;

    /**
     * Reads a file in UTF-8.
     *
     * @throws InputException if the file cannot be read, or holds no game at all
     */
    public static Pdn read(Path file) {
        try (var in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new InputException(
                        file + ": this is past the limit of " + (MAX_BYTES >> 20) + " MB of games. Use part of it.");
            }
            return new PdnParser(file.toString(), new String(bytes, StandardCharsets.UTF_8)).parse();
        } catch (IOException e) {
            throw InputException.of(file.toString(), "read", e);
        }
    }

    /** A match as text. The player under test has Black in the first game of each pair. */
    public static String format(Match<CheckersPosition> match, String player, String opponent) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < match.games().size(); i++) {
            List<CheckersPosition> states = match.games().get(i).states();
            String result =
                    List.of("0-1", "1/2-1/2", "1-0").get(match.games().get(i).result() + 1);
            text.append(tag("Event", "lamina match"))
                    .append(tag("Round", String.valueOf(i + 1)))
                    .append(tag("Black", i % 2 == 0 ? player : opponent))
                    .append(tag("White", i % 2 == 0 ? opponent : player))
                    .append(tag("Result", result))
                    .append(states.get(0).equals(CheckersPosition.START) ? "" : tag("FEN", Fen.format(states.get(0))));
            StringBuilder moves = new StringBuilder();
            for (int ply = 1; ply < states.size(); ply++) {
                moves.append(ply % 2 == 1 ? (ply / 2 + 1) + ". " : "");
                moves.append(Notation.format(states.get(ply - 1), states.get(ply)))
                        .append(' ');
            }
            text.append(WordUtils.wrap(moves + result, 80, "\n", false)).append("\n\n");
        }
        return text.toString();
    }

    private static String tag(String name, String value) {
        return "[" + name + " \"" + value.replaceAll("[\\\\\"]", "\\\\$0").replaceAll("\\p{Cc}", " ") + "\"]\n";
    }
}
