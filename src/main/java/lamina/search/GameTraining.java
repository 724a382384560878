package lamina.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.Model;
import lamina.table.Examples;
import lamina.table.InputException;

/**
 * Learns the first player's advantage from games. The advantage is half the log-odds of winning, where a draw counts a
 * half, so its tanh is the expected result.
 *
 * @param report told of each round in one line
 */
public record GameTraining<S>(Game<S> game, Induction induction, long seed, Consumer<String> report) {
    public static final String TARGET = "advantage";

    /** Each state's target looks ahead along the game, and trusts each further ply this much less: TD(lambda). */
    private static final double LAMBDA = 0.7;

    private static final int DEPTH = 4;
    private static final int RANDOM_PLIES = 6;
    private static final double CHANCE_OF_A_RANDOM_MOVE = 0.04;

    /** No expected result is taken to be surer than this, and a state that the search finds surer teaches nothing. */
    private static final double SUREST = 0.95;

    /** States of one game say much the same, and the learner would take them all for evidence. */
    private static final int ROWS_A_GAME = 10;

    /** As many rows as a utility's present value counts for. */
    private static final double INERTIA = 100;

    private static final int ROUNDS_KEPT = 3;
    private static final int FEWEST_ROWS = 20;

    /**
     * A game with what the search made of it.
     *
     * @param values the expected result at each state; the last is the result itself
     * @param random the plies that chance played, against the search's choice
     */
    private record Judged<S>(List<S> states, List<Double> values, BitSet random) {}

    /** Starts from the results of random games, and then plays so many games against itself in each round. */
    public Model bySelfPlay(int rounds, int games) {
        SplittableRandom seeds = new SplittableRandom(seed);
        Function<AlphaBeta<S>, List<Judged<S>>> play =
                player -> Arrays.stream(seeds.longs(games).toArray())
                        .parallel()
                        .mapToObj(gameSeed -> play(player, new SplittableRandom(gameSeed)))
                        .toList();
        List<Judged<S>> random = play.apply(new AlphaBeta<>(game, state -> 0, 1));
        return train(
                random.stream()
                        .map(played -> byResult(played.states, played.values.get(played.states.size() - 1)))
                        .toList(),
                rounds,
                play);
    }

    /** Starts from the results of recorded games, and then searches so many of them in each round. */
    public Model fromGames(List<Match.Played<S>> recorded, int rounds, int games) {
        Random random = new Random(seed);
        IntFunction<Stream<Match.Played<S>>> some = count -> {
            List<Match.Played<S>> shuffled = new ArrayList<>(recorded);
            Collections.shuffle(shuffled, random);
            return shuffled.subList(0, Math.min(count, shuffled.size())).parallelStream();
        };
        return train(
                some.apply(ROUNDS_KEPT * games)
                        .map(played -> byResult(played.states(), played.result()))
                        .toList(),
                rounds,
                player ->
                        some.apply(games).map(played -> review(player, played)).toList());
    }

    /**
     * Features are formed anew in the first round and a third of the way on, and widened after two thirds. The other rounds
     * revise the utilities.
     */
    private Model train(List<Judged<S>> first, int rounds, Function<AlphaBeta<S>, List<Judged<S>>> play) {
        Random random = new Random(seed);
        List<Sample<S>> samples = samples(first, 1, random);
        if (samples.size() < FEWEST_ROWS) {
            throw new InputException("the games have only " + samples.size()
                    + " positions to learn from. Give more games, with their moves and results.");
        }
        Model model = induction.learn(Sample.examples(game, samples, TARGET));
        report.accept("From the results of " + first.size() + " games: "
                + model.effects().size() + " features");
        int lastForming = rounds / 3 + 1;
        int widening = Math.max(2 * rounds / 3, lastForming + 1);
        for (int round = 1; round <= rounds; round++) {
            List<Judged<S>> games = play.apply(new AlphaBeta<>(game, new Tabulated<>(model, game), DEPTH));
            samples = Sample.latest(
                    round == 1 ? List.of() : samples,
                    samples(games, LAMBDA, random),
                    ROUNDS_KEPT * ROWS_A_GAME * games.size());
            if (samples.size() >= FEWEST_ROWS) {
                Examples examples = Sample.examples(game, samples, TARGET);
                if (round == 1 || round == lastForming) {
                    model = induction.learn(examples);
                } else if (round == widening) {
                    model = induction.widen(model, examples, INERTIA);
                } else {
                    model = induction.revise(model, examples, INERTIA);
                }
            }
            report.accept("Round " + round + " of " + rounds + ", " + games.size() + " games: "
                    + model.effects().size() + " features");
        }
        return model;
    }

    /** A bare result is weak evidence of how a state stood, so it counts for less than a sure one. */
    private Judged<S> byResult(List<S> states, double result) {
        List<Double> values = new ArrayList<>(Collections.nCopies(states.size() - 1, 0.0));
        values.add(0.75 * result);
        return new Judged<>(states, values, new BitSet());
    }

    private Judged<S> review(AlphaBeta<S> player, Match.Played<S> played) {
        List<S> states = played.states();
        History<S> history = new History<>(game, states.subList(0, 1));
        SplittableRandom ties = new SplittableRandom(seed);
        List<Double> values = new ArrayList<>();
        for (S next : states.subList(1, states.size())) {
            values.add(Math.tanh(player.choose(history, ties).value()));
            history.push(next);
        }
        values.add((double) played.result());
        return new Judged<>(states, values, new BitSet());
    }

    private Judged<S> play(AlphaBeta<S> player, SplittableRandom chance) {
        History<S> history = new History<>(game, List.of(game.start()));
        List<Double> values = new ArrayList<>();
        BitSet random = new BitSet();
        while (history.result().isEmpty()) {
            AlphaBeta.Choice<S> choice = player.choose(history, chance);
            S next = choice.state();
            if (values.size() < RANDOM_PLIES || chance.nextDouble() < CHANCE_OF_A_RANDOM_MOVE) {
                List<S> moves = game.successors(history.last());
                next = moves.get(chance.nextInt(moves.size()));
            }
            random.set(values.size(), !next.equals(choice.state()));
            values.add(Math.tanh(choice.value()));
            history.push(next);
        }
        values.add((double) history.result().orElseThrow());
        return new Judged<>(history.states(), values, random);
    }

    /**
     * Some quiet, undecided states of each game, with their targets. No target looks past a random move, and states in
     * which the players only mark time are left out, if the game tells progress from that.
     */
    private List<Sample<S>> samples(List<Judged<S>> games, double lambda, Random random) {
        List<Sample<S>> samples = new ArrayList<>();
        for (Judged<S> played : games) {
            List<Sample<S>> usable = new ArrayList<>();
            IntPredicate progress = ply -> game.progress(played.states.get(ply - 1), played.states.get(ply));
            boolean tells = IntStream.range(1, played.states.size()).anyMatch(progress);
            double target = played.values.get(played.states.size() - 1);
            for (int ply = played.states.size() - 2; ply > 0; ply--) {
                S state = played.states.get(ply);
                double value = played.values.get(ply);
                target = played.random.get(ply) ? value : value + lambda * (target - value);
                if (game.quiet(state) && (!tells || progress.test(ply)) && Math.abs(value) < SUREST) {
                    double result = Math.max(-SUREST, Math.min(SUREST, target));
                    usable.add(new Sample<>(state, Math.log((1 + result) / (1 - result)) / 2));
                }
            }
            Collections.shuffle(usable, random);
            samples.addAll(usable.subList(0, Math.min(ROWS_A_GAME, usable.size())));
        }
        return samples;
    }
}
