package lamina.sequence;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import lamina.fit.Settings;
import lamina.fit.loss.Loss;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;
import lamina.model.Term;
import lamina.model.window.Pool;
import lamina.model.window.Stretch;
import lamina.model.window.WeightTable;
import lamina.numeric.Construct;
import lamina.numeric.Lbfgs;

/**
 * Fits a weight table, starting from a plain motif. While it is fitted, it moves one output by a smooth hinge on its soft
 * best score: nothing without a site, and more for a better one.
 */
final class TableFit {
    private static final int FLANK = 6;
    private static final int STEPS = 7;
    private static final int MOST_RUNS = 4;

    /** Within a run of steps, so many of each row's sites are followed. */
    private static final int FOLLOWED = 8;

    /** The fit ends when a run gains less than this share of all that it has gained. */
    private static final double LEAST_SHARE = 0.03;

    /** An outer place is dropped if its weights differ by less than this share of the greatest difference. */
    private static final double FAINT = 0.25;

    /** A place's weights have Student's t prior with so many degrees of freedom: most places matter little, and some a lot. */
    private static final double FREEDOM = 2;

    /** Weights are multiples of this. */
    private static final double GRAIN = 0.1;

    /** After the weights come the hinge's level, slope and corner. They are held in units that make all about as stiff. */
    private static final int HINGE = 3;

    private static final double UNIT = 0.5;

    private final LetterSets pattern;
    private final Residual residual;
    private final CodedRows rows;
    private final int flank;
    private final int span;
    private final int count;
    private final double scale;
    private final SoftScan scan;
    private final Loss loss;
    private final double[] offsets;
    private double[] steepness = new double[0];

    private TableFit(LetterSets pattern, Residual residual) {
        this.pattern = pattern;
        this.residual = residual;
        rows = residual.rows();
        Settings settings = residual.study().settings();
        Stretch stretch = pattern.stretch();
        int room = stretch.equals(Stretch.ALL)
                ? (int) (rows.meanLength() / 10)
                : Math.min(
                        stretch.from() > 0 ? stretch.from() - 1 : FLANK, stretch.to() < 0 ? -stretch.to() - 1 : FLANK);
        flank = Math.max(0, Math.min(Math.min(FLANK, room), (settings.count("motif-width") - pattern.span()) / 2));
        span = pattern.span() + 2 * flank;
        count = span * rows.size();
        scale = FREEDOM * Math.pow(settings.number("motif-spread"), 2);
        scan = new SoftScan(rows, span, flank, pattern.bothStrands(), stretch);
        loss = residual.fit().loss().select(rows.rows());
        offsets = Vectors.select(residual.fit().scores(), rows.rows(), loss.outputs());
    }

    static Optional<Construct> of(LetterSets pattern, Residual residual) {
        return new TableFit(pattern, residual).fitted();
    }

    private Optional<Construct> fitted() {
        double before = withoutMotif();
        Lbfgs solver = new Lbfgs(this::at, start());
        for (int run = 0; run < MOST_RUNS; run++) {
            double last = solver.point().value();
            solver.run(STEPS);
            scan.follow(solver.point().at(), FOLLOWED);
            solver = new Lbfgs(this::at, solver.point().at());
            double gained = before - solver.point().value();
            if (gained < 0 || last - solver.point().value() < LEAST_SHARE * gained) {
                break;
            }
        }
        double[] weights = solver.point().at();
        double gain = before - solver.point().value() + penalty(weights, 0, span);
        int[] strong = strongPlaces(weights);
        if (strong.length == 0) {
            return Optional.empty();
        }
        int first = strong[0];
        int end = strong[strong.length - 1] + 1;
        Term term = new Term.Pooled(
                table(weights, first, end),
                pattern.widened(flank - first, end - flank - pattern.span()),
                Pool.SOFT_BEST);
        return Optional.of(new Construct("motif", term, cost(weights, first, end), gain, false))
                .filter(motif -> residual.admits(term));
    }

    /** The loss with only the level fitted, which a sample that favours rare classes needs. */
    private double withoutMotif() {
        Function<double[], Lbfgs.Point> level = at -> {
            Evidence evidence = loss.at(moved(Vectors.repeat(at, rows.rows().length)));
            return new Lbfgs.Point(at, evidence.loss(), new double[] {-evidence.totalGradient()[residual.output()]});
        };
        Lbfgs solver = new Lbfgs(level, new double[1]);
        solver.run(STEPS);
        return solver.point().value();
    }

    private double[] moved(double[] change) {
        double[] scores = offsets.clone();
        for (int row = 0; row < change.length; row++) {
            scores[row * loss.outputs() + residual.output()] += change[row];
        }
        return scores;
    }

    private double[] start() {
        double[] start = new double[count + HINGE];
        for (int place = 0; place < pattern.span(); place++) {
            long set = pattern.at(place);
            double share = set == LetterSets.ANY ? 1 : Long.bitCount(set) / (double) rows.size();
            for (int code = 0; code < rows.size(); code++) {
                start[(flank + place) * rows.size() + code] = -Math.log(share) * (((set >> code) & 1) - share);
            }
        }
        scan.follow(start, FOLLOWED);
        double[] scores = scan.scores(start);
        double corner = Arrays.stream(scores).filter(Double::isFinite).average().orElse(0);
        double[] hinges =
                Arrays.stream(scores).map(score -> hinge(score - corner)).toArray();
        double mean = Arrays.stream(hinges).average().orElse(0);
        double slope = Vectors.dot(residual.gradient(), hinges);
        slope = slope == 0 ? 0 : 2 * Math.abs(residual.signedGain(hinges)) / slope;
        start[count] = -slope * mean / UNIT;
        start[count + 1] = slope / UNIT;
        start[count + 2] = corner / UNIT;
        return start;
    }

    private static double hinge(double excess) {
        return Double.isNaN(excess) ? 0 : excess > 30 ? excess : StrictMath.log1p(StrictMath.exp(excess));
    }

    private Lbfgs.Point at(double[] point) {
        double slope = point[count + 1] * UNIT;
        double[] hinges = scan.scores(point);
        double[] change = new double[hinges.length];
        for (int row = 0; row < hinges.length; row++) {
            hinges[row] = hinge(hinges[row] - point[count + 2] * UNIT);
            change[row] = point[count] * UNIT + slope * hinges[row];
        }
        Evidence evidence = loss.at(moved(change));
        double[] pulls = Vectors.output(evidence.gradient(), residual.output(), loss.outputs());
        double[] factors = new double[hinges.length];
        steepness = new double[hinges.length];
        for (int row = 0; row < hinges.length; row++) {
            double rise = -slope * StrictMath.expm1(-hinges[row]);
            factors[row] = -pulls[row] * rise;
            steepness[row] = evidence.curvature()[row * loss.outputs() + residual.output()] * rise * rise;
        }
        double[] gradient = Arrays.copyOf(scan.derivatives(factors), point.length);
        for (int place = 0; place < span; place++) {
            double ridge = ridge(point, place);
            for (int weight = place * rows.size(); weight < (place + 1) * rows.size(); weight++) {
                gradient[weight] += ridge * point[weight];
            }
        }
        gradient[count] = -UNIT * Arrays.stream(pulls).sum();
        gradient[count + 1] = -UNIT * Vectors.dot(pulls, hinges);
        gradient[count + 2] = -UNIT * Arrays.stream(factors).sum();
        return new Lbfgs.Point(point, evidence.loss() + penalty(point, 0, span), gradient);
    }

    private double squares(double[] weights, int place) {
        return Arrays.stream(weights, place * rows.size(), (place + 1) * rows.size())
                .map(weight -> weight * weight)
                .sum();
    }

    /** The negative log density of some places' weights, from its peak. */
    private double penalty(double[] weights, int first, int end) {
        return IntStream.range(first, end)
                .mapToDouble(
                        place -> (FREEDOM + rows.size() - 1) / 2 * StrictMath.log1p(squares(weights, place) / scale))
                .sum();
    }

    /** How hard the prior pulls at a place's weights, for each unit of theirs. */
    private double ridge(double[] weights, int place) {
        return (FREEDOM + rows.size() - 1) / (scale + squares(weights, place));
    }

    private DoubleSummaryStatistics place(double[] weights, int place) {
        return Arrays.stream(weights, place * rows.size(), (place + 1) * rows.size())
                .summaryStatistics();
    }

    private int[] strongPlaces(double[] weights) {
        double[] ranges = IntStream.range(0, span)
                .mapToDouble(
                        at -> place(weights, at).getMax() - place(weights, at).getMin())
                .toArray();
        double least = Math.max(2 * GRAIN, FAINT * Arrays.stream(ranges).max().orElse(0));
        return IntStream.range(0, span).filter(at -> ranges[at] > least).toArray();
    }

    /** The worst letter of each place weighs 0, as does any that training did not see. */
    private WeightTable table(double[] weights, int first, int end) {
        return new WeightTable(
                rows.column(),
                rows.letters(),
                IntStream.range(first, end)
                        .mapToObj(at -> Arrays.stream(weights, at * rows.size(), (at + 1) * rows.size())
                                .mapToObj(weight ->
                                        Math.rint((weight - place(weights, at).getMin()) / GRAIN)
                                                / Math.rint(1 / GRAIN))
                                .toList())
                        .toList(),
                pattern.bothStrands());
    }

    /** Its seed, and its weights by Laplace's approximation: their distance from zero, and how finely the rows fix them. */
    private double cost(double[] weights, int first, int end) {
        int size = rows.size();
        double[] information = scan.derivatives(steepness);
        double cost = Math.log((double) rows.total()) + pattern.stretchCost(rows) + penalty(weights, first, end);
        for (int at = first; at < end; at++) {
            double total = place(information, at).getSum() + Double.MIN_NORMAL;
            for (int weight = at * size; weight < (at + 1) * size; weight++) {
                cost += Math.log1p(information[weight] * (1 - information[weight] / total) / ridge(weights, at))
                        / 2
                        * (size - 1)
                        / size;
            }
        }
        return cost;
    }
}
