package lamina.pls0.cluster;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.BestLiteral;
import lamina.fit.Screening;
import lamina.fit.bins.Variable;
import lamina.fit.sums.Workers;
import lamina.pls0.Superposition;
import lamina.select.Round;

/** Ranks the axes by what each shows alone. The ranking orders the other searches; it never filters them. */
public final class GroundScreen {
    private GroundScreen() {}

    /** The axes that show most alone, each not yet split. */
    public static List<Superposition> strongest(Round round, double count) {
        return round.ranked().stream()
                .map(List::of)
                .filter(round.survey()::welcomes)
                .limit((long) count)
                .map(axis -> Superposition.unsplit(round.survey(), axis))
                .toList();
    }

    /** All axes, the one with the best single split first. */
    public static List<Variable> ranked(Screening screening) {
        List<Double> assurances = Workers.map(screening.axes(), axis -> {
            double[] sums = new double[(axis.scale().size() + 1) * screening.width()];
            screening.tally(axis.codes(), sums);
            BestLiteral best = BestLiteral.best(screening, axis.scale(), sums, screening.totals());
            return best == null
                    ? Double.NEGATIVE_INFINITY
                    : best.assurance() + screening.study().guidance().discount(axis.term());
        });
        return IntStream.range(0, assurances.size())
                .boxed()
                .sorted(Comparator.comparing(i -> -assurances.get(i)))
                .map(screening.axes()::get)
                .toList();
    }
}
