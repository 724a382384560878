package lamina.sequence;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Grows a word into a plain motif, by changing one place or the stretch at a time for as long as assurance rises. */
final class PatternSearch {
    private static final int MOST_STEPS = 24;
    private static final int MOST_IN_SET = 6;

    /** A motif that earns its cost so many times can afford the places that its matches share. */
    private static final double WELL_EARNED = 3;

    /** In nats: how unlikely it must be that the matches agree by chance, and what their agreeing may cost. */
    private static final double UNLIKELY = 12;

    private static final double NEGLIGIBLE = 0.5;

    /** A change, and what it is expected to be worth. */
    private record Move(LetterSets pattern, double worth) {}

    private final Residual residual;
    private final CodedRows rows;

    private PatternSearch(Residual residual) {
        this.residual = residual;
        rows = residual.rows();
    }

    static MotifTrial grown(LetterSets seed, Residual residual) {
        PatternSearch search = new PatternSearch(residual);
        Matches matches = search.completed(search.climbed(new Matches(seed, residual)));
        return new MotifTrial("pattern", residual, matches, matches.pattern().cost(residual.rows()));
    }

    private Matches climbed(Matches start) {
        Matches matches = start;
        for (int step = 0; step < MOST_STEPS; step++) {
            double present = assurance(matches);
            Optional<Matches> next = best(moves(matches).filter(move -> move.worth > present + 1e-6))
                    .filter(moved -> assurance(moved) > present);
            if (next.isEmpty()) {
                break;
            }
            matches = next.get();
        }
        return matches;
    }

    /** A letter that all matches share belongs to the motif, even where the others already tell the classes apart. */
    private Matches completed(Matches start) {
        Matches matches = start;
        for (int step = 0;
                step < MOST_STEPS
                        && matches.gain() > WELL_EARNED * matches.pattern().cost(rows);
                step++) {
            double least = matches.gain() - NEGLIGIBLE;
            Optional<Matches> next = best(shared(matches, least)).filter(moved -> moved.gain() >= least);
            if (next.isEmpty()) {
                break;
            }
            matches = next.get();
        }
        return matches;
    }

    private double assurance(Matches matches) {
        return matches.gain() - matches.pattern().cost(rows);
    }

    private Optional<Matches> best(Stream<Move> moves) {
        int widest = residual.study().settings().count("motif-width");
        return moves.sorted(Comparator.comparingDouble(move -> -move.worth))
                .map(Move::pattern)
                .filter(pattern -> pattern.span() <= widest && residual.admits(pattern.term(rows)))
                .findFirst()
                .map(pattern -> new Matches(pattern, residual));
    }

    private Stream<Move> moves(Matches matches) {
        LetterSets pattern = matches.pattern();
        boolean raises = matches.raises();
        Stream<Move> places = places(pattern)
                .flatMap(place -> LongStream.concat(sets(matches, place, raises), LongStream.of(LetterSets.ANY))
                        .filter(set -> set != pattern.at(place))
                        .mapToObj(set -> {
                            double[] sums = matches.sums(place, set);
                            LetterSets changed = pattern.with(place, set);
                            return new Move(
                                    changed,
                                    changed.equals(pattern)
                                            ? Double.NEGATIVE_INFINITY
                                            : residual.gain(sums[0], sums[1]) - changed.cost(rows));
                        }));
        Stream<Move> stretches = matches.stretches().stream()
                .map(pattern::within)
                .map(narrower -> new Move(narrower, matches.gain(narrower.stretch()) - narrower.cost(rows)));
        return Stream.concat(places, stretches);
    }

    private Stream<Move> shared(Matches matches, double least) {
        LetterSets pattern = matches.pattern();
        boolean raises = matches.raises();
        return places(pattern)
                .filter(place -> pattern.at(place) == LetterSets.ANY)
                .flatMap(place -> sets(matches, place, raises)
                        .mapToObj(set -> {
                            double[] sums = matches.sums(place, set);
                            double surprise = -sums[2] * Math.log(rows.share(set));
                            return new Move(
                                    pattern.with(place, set), residual.gain(sums[0], sums[1]) >= least ? surprise : 0);
                        })
                        .filter(move -> move.worth > UNLIKELY));
    }

    private static Stream<Integer> places(LetterSets pattern) {
        return IntStream.range(-Matches.FLANK, pattern.span() + Matches.FLANK).boxed();
    }

    /** The best letter at a place, then the best two, and so on. */
    private LongStream sets(Matches matches, int place, boolean raises) {
        double[] slopes = matches.slopes(place);
        long[] sets = IntStream.range(0, rows.size())
                .filter(code -> slopes[code] != 0 && (slopes[code] > 0) == raises)
                .boxed()
                .sorted(Comparator.comparingDouble(code -> -Math.abs(slopes[code])))
                .limit(Math.min(MOST_IN_SET, Math.max(1, rows.size() / 2)))
                .mapToLong(code -> 1L << code)
                .toArray();
        for (int more = 1; more < sets.length; more++) {
            sets[more] |= sets[more - 1];
        }
        return Arrays.stream(sets);
    }
}
