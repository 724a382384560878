package lamina.pls0.cluster;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.BestLiteral;
import lamina.fit.Screening;
import lamina.fit.bins.Variable;
import lamina.fit.sums.Workers;

/** Ranks the axes by what each shows alone. The ranking orders the other searches; it never filters them. */
public final class GroundScreen {
    private GroundScreen() {}

    /** All axes, the one with the best single split first. */
    public static List<Variable> ranked(Screening survey) {

        List<Double> assurances = Workers.map(survey.axes(), axis -> {
            double[] sums = new double[(axis.scale().size() + 1) * survey.width()];
            survey.tally(axis.codes(), sums);
            BestLiteral best = BestLiteral.best(survey, axis.scale(), sums, survey.totals());
            return best == null
                    ? Double.NEGATIVE_INFINITY
                    : best.assurance() + survey.study().guidance().discount(axis.term());
        });
        return IntStream.range(0, assurances.size())
                .boxed()
                .sorted(Comparator.comparing(i -> -assurances.get(i)))
                .map(survey.axes()::get)
                .toList();
    }
}
