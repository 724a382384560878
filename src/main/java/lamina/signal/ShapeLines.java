package lamina.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.Prior;
import lamina.fit.Proposal;
import lamina.fit.bins.QuantileCuts;
import lamina.fit.sums.Vectors;
import lamina.model.Feature;

/** A straight line over each of some shapes, fitted together by least squares. */
final class ShapeLines {
    private static final int FOLDS = 5;

    /** A line's ends are short decimals, up to this share of its length beyond the values. */
    private static final double ROOM = 0.03;

    private final List<MeasuredShape> measures;
    private final List<Feature> features = new ArrayList<>();
    private final double[][] ends;
    private final double[][] slopes;
    private final double[] scores;

    /**
     * Fits the bank's rows to the given targets, and any rows outside the sample to their own. Those are scored by
     * cross-validation.
     *
     * @param ofSample the scores to report for the rows of the sample; if there are none, the fitted ones
     */
    ShapeLines(SignalRows rows, List<MeasuredShape> measures, Targets given, double ridge, double[][] ofSample) {
        this.measures = measures;
        ends = new double[measures.size()][];
        for (int at = 0; at < ends.length; at++) {
            MeasuredShape measure = measures.get(at);
            double room = ROOM * (measure.high() - measure.low());
            ends[at] = new double[] {
                QuantileCuts.shortest(measure.low() - room, measure.low()),
                QuantileCuts.shortest(measure.high(), measure.high() + room)
            };
            features.add(Shape.lineOver(measure.shape().term(), ends[at][0], ends[at][1]));
        }
        Targets all = rows.all();
        int outputs = all.outputs();
        LeastSquares sums = new LeastSquares(1 + ends.length, outputs);
        for (int row = 0; row < given.rows(); row++) {
            sums.add(measured(row), given.weights()[row], given.values(), row);
        }
        int[] outside = IntStream.range(0, all.rows())
                .filter(row -> Arrays.binarySearch(rows.sample(), row) < 0)
                .toArray();
        double[][] values = outside.length == 0
                ? new double[0][]
                : features.stream()
                        .map(line -> rows.study()
                                .variables()
                                .numbers(line.members().get(0).axes().get(0)))
                        .toArray(double[][]::new);
        LeastSquares[] folds = new LeastSquares[FOLDS];
        Arrays.setAll(folds, fold -> new LeastSquares(1 + ends.length, outputs));
        int[] groups = rows.study().groups();
        for (int row : outside) {
            double[] own = computed(values, row);
            sums.add(own, all.weights()[row], all.values(), row);
            folds[groups[row] % FOLDS].add(own, all.weights()[row], all.values(), row);
        }
        slopes = sums.solve(ridge);
        scores = new double[all.rows() * outputs];
        for (int at = 0; at < rows.sample().length; at++) {
            for (int k = 0; k < outputs; k++) {
                scores[rows.sample()[at] * outputs + k] =
                        ofSample.length == 0 ? Vectors.dot(slopes[k], measured(at)) : ofSample[k][at];
            }
        }
        for (int fold = 0; fold < FOLDS && outside.length > 0; fold++) {
            double[][] without = sums.solveWithout(folds[fold], ridge);
            for (int row : outside) {
                if (groups[row] % FOLDS == fold) {
                    double[] own = computed(values, row);
                    for (int k = 0; k < outputs; k++) {
                        scores[row * outputs + k] = Vectors.dot(without[k], own);
                    }
                }
            }
        }
    }

    private double[] measured(int row) {
        double[] values = new double[1 + ends.length];
        Arrays.setAll(values, at -> at == 0 ? 1 : measures.get(at - 1).values()[row]);
        return values;
    }

    private double[] computed(double[][] columns, int row) {
        double[] values = new double[1 + ends.length];
        values[0] = 1;
        for (int at = 0; at < ends.length; at++) {
            values[1 + at] = measures.get(at).standardised(columns[at][row], ends[at][0], ends[at][1]);
        }
        return values;
    }

    /** For each training row and output. */
    double[] scores() {
        return scores;
    }

    /** The lines, with their utilities multiplied by a factor. Each adds 0 at its shape's mean, and where that is missing. */
    List<Proposal> proposals(double factor) {
        List<Proposal> proposals = new ArrayList<>();
        for (int at = 0; at < ends.length; at++) {
            double[] utilities = new double[2 * slopes.length];
            for (int i = 0; i < utilities.length; i++) {
                utilities[i] = factor * slopes[i % slopes.length][1 + at] * end(at, i / slopes.length);
            }
            proposals.add(new Proposal(features.get(at), Prior.independent(2), 0, false, utilities));
        }
        return proposals;
    }

    /** A line's precisions at that factor: its slope is taken to be unsure by about the usual slope. */
    double[] precisions(int line, double factor) {
        double variance = Arrays.stream(slopes)
                        .flatMapToDouble(own -> Arrays.stream(own).skip(1))
                        .map(slope -> slope * slope * factor * factor)
                        .average()
                        .orElse(0)
                + Double.MIN_NORMAL;
        double[] precisions = new double[2 * slopes.length];
        Arrays.setAll(precisions, i -> 1 / (variance * Math.max(1, Math.pow(end(line, i / slopes.length), 2))));
        return precisions;
    }

    private double end(int line, int which) {
        return measures.get(line).standardised(ends[line][which], ends[line][0], ends[line][1]);
    }
}
