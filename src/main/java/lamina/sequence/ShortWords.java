package lamina.sequence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.Fit;
import lamina.fit.Guidance;
import lamina.fit.Prior;
import lamina.fit.Proposal;
import lamina.fit.Study;
import lamina.fit.bins.Variables;
import lamina.fit.loss.Loss;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;
import lamina.model.Curve;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.provenance.Level;
import lamina.model.window.Pool;
import lamina.model.window.Stretch;
import lamina.model.window.WordTable;
import lamina.numeric.Lbfgs;
import lamina.select.Candidate;
import lamina.select.Described;
import lamina.select.Evaluation;
import lamina.select.Transient;
import lamina.table.Examples;
import lamina.table.Table;
import lamina.table.prepare.Folds;

/**
 * A shrunken weight for every short word, summed into one more feature for each output. Thousands of weights fit their own
 * rows far too well to be priced there. So each row is scored by words and features that were fitted without it, and those
 * scores say how far to trust each side: stacking.
 */
public final class ShortWords implements Described, Transient {
    private static final int FOLDS = 5;
    private static final int BLEND_STEPS = 12;

    /** The features keep at least this share of their strength, since they are what a reader goes by. */
    private static final double LEAST_KEPT = 0.4;

    /** Weights are whole numbers with this root mean square. */
    private static final double TYPICAL_WEIGHT = 4;

    /** The lines that it adds to an evaluation function, with the rows' held-out values of their axes. */
    private record Line(Term term, int output, double slope, double[] heldOut) {}

    /** The share of their strength that the features keep, the factor on the words, and the loss of the held-out rows. */
    private record Blend(double kept, double factor, double loss) {}

    private final Evaluation evaluation;
    private final CodedRows rows;
    private final List<Line> lines;
    private final double kept;
    private final double gain;

    private ShortWords(Evaluation evaluation, CodedRows rows, List<Line> lines, double kept, double gain) {
        this.evaluation = evaluation;
        this.rows = rows;
        this.lines = lines;
        this.kept = kept;
        this.gain = gain;
    }

    /** A trial for one strand, and in DNA and RNA another for both, as far as hard knowledge allows. */
    public static List<ShortWords> of(Sequence sequence, Evaluation evaluation) {
        CodedRows rows = sequence.rows();
        Study study = evaluation.study();
        List<Boolean> strands = Stream.of(true, false)
                .filter(both -> (!both || rows.nucleic()) && rows.size() > 1)
                .filter(both -> unrestricted(study.guidance(), term(rows, Map.of(), both)))
                .toList();
        Examples targets = study.examples()
                .with(
                        new Table(List.of(), study.examples().rows()),
                        study.examples().target())
                .withTime(null);
        List<Folds.Fold> folds = strands.isEmpty()
                ? List.of()
                : Folds.of(targets.select(rows.rows()), FOLDS, Double.MAX_VALUE, study.seed())
                        .list();
        if (folds.size() < 2) {
            return List.of();
        }
        Trial trial = new Trial(evaluation, rows, folds);
        return strands.stream().map(trial::on).toList();
    }

    private static boolean unrestricted(Guidance guidance, Term term) {
        Feature line = feature(term, 0, 1);
        return guidance.admits(line) && guidance.restriction(line) == null && guidance.baseRestriction() == null;
    }

    private static Term term(CodedRows rows, Map<String, Double> weights, boolean both) {
        return new Term.Pooled(new WordTable(rows.column(), weights, both), Stretch.ALL, Pool.MEAN);
    }

    private static Feature feature(Term term, double low, double high) {
        return new Feature(
                List.of(Region.of(Curve.ANY_NUMBER)),
                List.of(Member.of(term)),
                new Curve(List.of(low, high), false, false));
    }

    /** The folds, and what the features say of the coded rows without each. */
    private static final class Trial {
        private final Evaluation evaluation;
        private final CodedRows rows;
        private final List<Folds.Fold> folds;
        private final Loss loss;
        private final int outputs;
        private final double[] level;
        private final double[] features;
        private final List<Evidence> evidence = new ArrayList<>();

        Trial(Evaluation evaluation, CodedRows rows, List<Folds.Fold> folds) {
            this.evaluation = evaluation;
            this.rows = rows;
            this.folds = folds;
            Fit fit = evaluation.fit();
            loss = fit.loss().select(rows.rows());
            outputs = loss.outputs();
            level = Vectors.repeat(
                    Vectors.times(1.0 / fit.evidence().rows(), Vectors.totals(fit.scores(), outputs)),
                    rows.rows().length);
            features = new double[level.length];
            double share = evaluation.study().settings().number("share-before-words");
            for (Folds.Fold fold : folds) {
                BitSet held = new BitSet();
                Arrays.stream(fold.held()).forEach(row -> held.set(rows.rows()[row]));
                double[] own =
                        Vectors.plus(Vectors.select(fit.scoresWithout(held::get), rows.rows(), outputs), -1, level);
                Arrays.stream(fold.held())
                        .forEach(row -> System.arraycopy(own, row * outputs, features, row * outputs, outputs));
                evidence.add(loss.at(Vectors.plus(level, share, own)));
            }
        }

        ShortWords on(boolean both) {
            WordRidge words = new WordRidge(rows, both);
            // A numeric target is in standard deviations, which are larger units than log-odds.
            double ridge = words.ridge(
                    evaluation.study().settings().number("word-spread") * (loss instanceof NumberLoss ? 0.5 : 1));
            double[] heldOut = new double[level.length];
            List<double[]> weights = IntStream.range(0, outputs)
                    .mapToObj(output -> weights(words, ridge, output, heldOut))
                    .toList();
            Blend blend = blend(heldOut);
            List<Line> lines = new ArrayList<>();
            for (int output = 0; output < outputs; output++) {
                double[] own = weights.get(output);
                double scale = TYPICAL_WEIGHT
                        / Math.sqrt(Vectors.dot(own, own)
                                / Arrays.stream(own)
                                        .filter(weight -> weight != 0)
                                        .count());
                if (Double.isFinite(scale)) {
                    double[] whole = Arrays.stream(own)
                            .map(weight -> Math.rint(weight * scale))
                            .toArray();
                    double mean = Arrays.stream(words.scores(whole)).average().orElse(0);
                    double[] values = Arrays.stream(Vectors.output(heldOut, output, outputs))
                            .map(value -> value * scale + mean)
                            .toArray();
                    lines.add(new Line(term(rows, words.spelt(whole), both), output, blend.factor / scale, values));
                }
            }
            double gain = blend.factor > 0 ? blend(new double[level.length]).loss - blend.loss : 0;
            return new ShortWords(evaluation, rows, lines, blend.kept, gain);
        }

        /** The mean of the folds' weights. It fills in each row's centred score from the fold that did not see it. */
        private double[] weights(WordRidge words, double ridge, int output, double[] heldOut) {
            double[] mean = new double[words.count()];
            for (int at = 0; at < folds.size(); at++) {
                int[] seen = folds.get(at).training();
                double[] weights = words.weights(
                        only(evidence.get(at).gradient(), output, seen),
                        only(evidence.get(at).curvature(), output, seen),
                        ridge);
                double[] scores = words.scores(weights);
                double centre = Arrays.stream(scores).average().orElse(0);
                Arrays.stream(folds.get(at).held())
                        .forEach(row -> heldOut[row * outputs + output] = scores[row] - centre);
                mean = Vectors.plus(mean, 1.0 / folds.size(), weights);
            }
            return mean;
        }

        private double[] only(double[] amounts, int output, int[] seen) {
            double[] some = new double[amounts.length / outputs];
            Arrays.stream(seen).forEach(row -> some[row] = amounts[row * outputs + output]);
            return some;
        }

        /** Fits a level for each output, and then the two factors. */
        private Blend blend(double[] words) {
            Function<double[], Lbfgs.Point> at = point -> {
                double kept = Math.max(LEAST_KEPT, Math.min(1, point[outputs]));
                double[] levels =
                        Vectors.plus(level, 1, Vectors.repeat(Arrays.copyOf(point, outputs), rows.rows().length));
                Evidence left = loss.at(Vectors.plus(Vectors.plus(levels, kept, features), point[outputs + 1], words));
                double[] pull = Arrays.copyOf(left.totalGradient(), outputs + 2);
                pull[outputs] = kept == point[outputs] ? Vectors.dot(left.gradient(), features) : 0;
                pull[outputs + 1] = Vectors.dot(left.gradient(), words);
                return new Lbfgs.Point(point, left.loss(), Vectors.times(-1, pull));
            };
            double[] start = new double[outputs + 2];
            start[outputs] = (1 + LEAST_KEPT) / 2;
            start[outputs + 1] = 1;
            Lbfgs solver = new Lbfgs(at, start);
            solver.run(BLEND_STEPS);
            double[] best = solver.point().at();
            return new Blend(
                    Math.max(LEAST_KEPT, Math.min(1, best[outputs])),
                    best[outputs + 1],
                    solver.point().value());
        }
    }

    /** What it was fitted beside. */
    public Evaluation evaluation() {
        return evaluation;
    }

    /** What it adds to the features on rows that neither has seen, in nats. */
    public double gain() {
        return gain;
    }

    /** Its lines, whose slopes are given. From now on, the coded rows have their held-out values on those axes. */
    public List<Candidate> candidates() {
        Variables variables = evaluation.study().variables();
        Loss loss = evaluation.fit().loss();
        return lines.stream()
                .map(line -> {
                    DoubleSummaryStatistics range = Arrays.stream(line.heldOut).summaryStatistics();
                    double low = Math.floor(range.getMin());
                    double high = Math.floor(range.getMax()) + 1;
                    double[] utilities = new double[2 * loss.outputs()];
                    utilities[line.output] = (low - range.getAverage()) * line.slope * loss.unit();
                    utilities[loss.outputs() + line.output] = (high - range.getAverage()) * line.slope * loss.unit();
                    variables.prevalidate(line.term, rows.rows(), line.heldOut);
                    Proposal proposal =
                            new Proposal(feature(line.term, low, high), Prior.independent(2), 0, false, utilities);
                    return Candidate.unpriced(proposal, Level.GROUP, "pls0", evaluation);
                })
                .toList();
    }

    /** The evaluation function with these of its lines, and with the features before them weakened to make room. */
    public Evaluation joining(List<Candidate> passed) {
        return evaluation.fittedAs(evaluation
                .fit()
                .sharing(kept, passed.stream().map(Candidate::block).toList()));
    }

    @Override
    public String describe() {
        return String.format(
                Locale.ROOT,
                "weights of short words, which gain %.1f nats on held-out rows; the features keep %.0f%% of their strength",
                gain,
                100 * kept);
    }
}
