package lamina.search;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.table.InputException;

/**
 * Games between two players. Each opening is played twice, once from each side.
 *
 * @param games in pairs: the player under test moves first in the first of each
 */
public record Match<S>(List<Played<S>> games) {
    /** One game from the start, and the first player's result: 1, 0 or -1. */
    public record Played<S>(List<S> states, int result) {}

    /** Openings are at least this many plies long, as in the tournament ballot of checkers. */
    private static final int OPENING_PLIES = 3;

    private static final int LONGEST_OPENING = 10;

    public static <S> Match<S> play(AlphaBeta<S> player, AlphaBeta<S> opponent, S start, int games, long seed) {
        List<List<S>> openings = openings(player.game(), start, (games + 1) / 2, new Random(seed));
        long[] seeds = new SplittableRandom(seed).longs(games).toArray();
        return new Match<>(IntStream.range(0, games)
                .parallel()
                .mapToObj(i -> i % 2 == 0
                        ? play(player, opponent, openings.get(i / 2), seeds[i])
                        : play(opponent, player, openings.get(i / 2), seeds[i]))
                .toList());
    }

    private static <S> Played<S> play(AlphaBeta<S> first, AlphaBeta<S> second, List<S> opening, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        History<S> history = new History<>(first.game(), opening);
        while (history.result().isEmpty()) {
            AlphaBeta<S> mover = first.game().firstToMove(history.last()) ? first : second;
            history.push(mover.choose(history, random).state());
        }
        return new Played<>(history.states(), history.result().orElseThrow());
    }

    /** Lines to distinct quiet states, drawn from the shortest length that has enough of them. */
    static <S> List<List<S>> openings(Game<S> game, S start, int count, Random random) {
        Collection<List<S>> lines = List.of(List.of(start));
        for (int plies = 1; plies <= LONGEST_OPENING; plies++) {
            Map<S, List<S>> longer = new LinkedHashMap<>();
            for (List<S> line : lines) {
                for (S state : game.successors(line.get(plies - 1))) {
                    longer.putIfAbsent(
                            state,
                            Stream.concat(line.stream(), Stream.of(state)).toList());
                }
            }
            lines = longer.values();
            List<List<S>> usable = new ArrayList<>();
            longer.forEach((state, line) -> {
                if (game.quiet(state) && !game.over(state)) {
                    usable.add(line);
                }
            });
            if (plies >= OPENING_PLIES && usable.size() >= count) {
                Collections.shuffle(usable, random);
                return usable.subList(0, count);
            }
        }
        throw new InputException(
                "fewer than " + count + " distinct openings lead on from this position. Ask for fewer games.");
    }

    public long wins() {
        return count(1);
    }

    public long draws() {
        return count(0);
    }

    public long losses() {
        return count(-1);
    }

    /** From 0 to 1, where a draw counts a half. */
    public double score() {
        return (wins() + draws() / 2.0) / games.size();
    }

    private long count(int result) {
        return IntStream.range(0, games.size())
                .filter(i -> games.get(i).result() == (i % 2 == 0 ? result : -result))
                .count();
    }
}
