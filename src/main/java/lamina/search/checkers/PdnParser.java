package lamina.search.checkers;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lamina.search.Match;
import lamina.table.InputException;
import lamina.table.Names;
import org.jspecify.annotations.Nullable;

/** Replays the games of one text. Comments, variations and marks such as ! are passed over. */
final class PdnParser {
    private static final Pattern TOKEN = Pattern.compile(String.join(
            "|",
            "(?<move>(?!(?:1-0|0-1|2-0|0-2|1-1|0-0)(?!\\d))\\d{1,2}(?:\\h*[-\u2013xX\u00d7:]\\h*\\d{1,2}){1,9}(?![\\d/]))[!?*]*",
            "(?<first>1\\h*\\.(?!\\h*[.\u2026]))",
            "\\d+\\h*[.\u2026]+|\\$\\d+|[.!?,\u2026\uFEFF]+|\\{[^{}]*\\}|[%;].*",
            "\\[\\h*(?<tag>\\w+)\\h*\"(?<value>(?:\\\\.|[^\\\\\\n]){0,500}?)\"\\h*\\]",
            "(?<result>1/2-1/2|\u00bd-\u00bd|[012]-[012]|\\*)",
            "(?<open>\\()|(?<close>\\))",
            "(?<other>[^\\s\\h][^\\s\\h\\[{()]*)"));

    private final String file;
    private final String text;
    private final List<Match.Played<CheckersPosition>> games = new ArrayList<>();
    private final List<String> skipped = new ArrayList<>();
    private int unfinished;
    private int line = 1;

    private List<CheckersPosition> states = new ArrayList<>(List.of(CheckersPosition.START));
    private final Set<String> tags = new HashSet<>();
    private String result = "*";
    private int moves;
    private boolean afterStar;
    private int variations;
    private @Nullable String fault;

    PdnParser(String file, String text) {
        this.file = file;
        this.text = text.replace("\r\n", "\n").replace('\r', '\n');
    }

    Pdn parse() {
        Matcher token = TOKEN.matcher(text);
        for (int counted = 0; token.find(); ) {
            for (; counted < token.start(); counted++) {
                line += text.charAt(counted) == '\n' ? 1 : 0;
            }
            try {
                take(token);
                afterStar = token.group().endsWith("*");
            } catch (InputException e) {
                fail(String.valueOf(e.getMessage()));
            }
        }
        finish();
        if (games.isEmpty() && skipped.isEmpty() && unfinished == 0) {
            throw new InputException(file + ": there is no game here. Give a PDN file in UTF-8, with moves such as"
                    + " \"1. 11-15 24-20\".");
        }
        return new Pdn(games, unfinished, skipped);
    }

    private void take(Matcher token) {
        if (token.group("tag") != null) {
            tag(
                    token.group("tag").toLowerCase(Locale.ROOT),
                    token.group("value").strip());
        } else if (token.group("open") != null) {
            variations++;
        } else if (variations > 0) {
            variations -= token.group("close") != null ? 1 : 0;
        } else if (token.group("first") != null) {
            if (moves > 1 || (moves == 1 && afterStar)) {
                finish();
            }
        } else if (token.group("move") != null) {
            moves++;
            if (fault == null) {
                states.add(Notation.play(states.get(states.size() - 1), token.group("move")));
            }
        } else if (token.group("result") != null) {
            // A star may also mark a forced move, so such a game ends at the next one's tags or first move number.
            if (!token.group().equals("*")) {
                result = token.group();
                finish();
            }
        } else if ((token.group("other") != null || token.group("close") != null) && (moves > 0 || !tags.isEmpty())) {
            // Text between games, such as a title, is no fault.
            fail(Names.quote(token.group()) + " is neither a move, a tag nor a closed {comment}");
        }
    }

    private void tag(String name, String value) {
        if (moves > 0 || tags.contains(name)) {
            finish();
        }
        tags.add(name);
        if (name.equals("result")) {
            result = value;
        } else if (name.equals("fen")) {
            states.set(0, Fen.parse(value));
        } else if (name.equals("gametype") && !value.matches("21(,.*)?")) {
            fail("its GameType is " + Names.quote(value) + ", and English draughts is 21");
        }
    }

    private void fail(String problem) {
        if (fault == null) {
            fault = file + ":" + line + ": skipped game " + (games.size() + unfinished + skipped.size() + 1) + ": "
                    + problem + ".";
        }
    }

    private void finish() {
        if (moves == 0 && tags.isEmpty()) {
            return;
        }
        if (variations > 0) {
            fail("a variation's \"(\" is never closed");
        }
        if (fault != null) {
            skipped.add(fault);
        } else {
            switch (result) {
                case "1-0", "2-0" -> games.add(new Match.Played<>(states, 1));
                case "0-1", "0-2" -> games.add(new Match.Played<>(states, -1));
                case "1/2-1/2", "\u00bd-\u00bd", "1-1" -> games.add(new Match.Played<>(states, 0));
                default -> unfinished++;
            }
        }
        states = new ArrayList<>(List.of(CheckersPosition.START));
        tags.clear();
        result = "*";
        moves = 0;
        variations = 0;
        fault = null;
    }
}
