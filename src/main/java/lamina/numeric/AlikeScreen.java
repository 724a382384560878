package lamina.numeric;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.Prior;
import lamina.fit.Screening;
import lamina.fit.bins.CoarseBinning;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variable;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Term;
import lamina.select.Round;

/** Sums up numeric columns of one kind, such as six monthly bills. */
public final class AlikeScreen {
    private static final int FEWEST_COLUMNS = 3;
    private static final int MOST_COLUMNS = 64;
    private static final int FEWEST_VALUES = 5;
    private static final int THRESHOLDS = 8;

    /** Of choosing among the total, the largest, the smallest, the trend and a count, in nats. */
    private static final double FORM_COST = 2;

    private AlikeScreen() {}

    /** For each kind: its total, largest, smallest, trend in file order, and how many pass the best threshold. */
    public static List<Construct> of(Round round) {
        Screening screening = round.survey();
        List<Construct> found = new ArrayList<>();
        for (List<Variable> kind : screening.kinds()) {
            Scale scale = kind.get(0).scale();
            List<Term> terms = kind.stream()
                    .map(Variable::term)
                    .filter(term -> term.unguarded() instanceof Term.Input)
                    .filter(term -> !screening.study().isTime(term))
                    .toList();
            if (!scale.numeric()
                    || scale.size() < FEWEST_VALUES
                    || terms.size() < FEWEST_COLUMNS
                    || terms.size() > MOST_COLUMNS
                    || !screening.welcomes(kind)) {
                continue;
            }
            double cost = FORM_COST + Math.log(screening.kinds().size());
            double[] trend = IntStream.range(0, terms.size())
                    .mapToDouble(at -> (2.0 * at - terms.size() + 1) / (1 + terms.size() % 2))
                    .toArray();
            found.add(Construct.scored("total", new Term.Apply(Op.ADD, terms), cost, screening));
            found.add(Construct.scored("largest", new Term.Apply(Op.MAX, terms), cost, screening));
            found.add(Construct.scored("smallest", new Term.Apply(Op.MIN, terms), cost, screening));
            found.add(Construct.scored("trend", Formulas.sum(terms, trend), cost, screening));
            CoarseBinning bins = CoarseBinning.of(scale, THRESHOLDS + 1);
            IntStream.range(1, bins.levels())
                    .filter(bins::follows)
                    .mapToObj(level -> new Feature(
                            List.of(Region.of(scale.interval(0, bins.code(level), scale.size() - 1, false))),
                            terms.stream().map(Member::of).toList()))
                    .max(Comparator.comparingDouble(above -> screening.gain(above, Prior.independent(1))))
                    .ifPresent(above -> found.add(Construct.scored(
                            "count", new Term.Count(above, 0), cost + Math.log(THRESHOLDS), screening)));
        }
        return found;
    }
}
