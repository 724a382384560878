package lamina.numeric;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import lamina.fit.Fit;
import lamina.fit.loss.Loss;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;

/**
 * Fits some weighted sums, each under a smooth curve, to what a fit leaves unexplained. A penalty on the weights makes
 * them sparse, and one on each curve flattens those that are not needed.
 */
final class ProjectionPursuit {
    /** Each curve is a quadratic spline with this many coefficients, over so many standard deviations each way. */
    private static final int COEFFICIENTS = 8;

    private static final double RANGE = 2.6;
    private static final double INTERVALS_A_UNIT = (COEFFICIENTS - 2) / (2 * RANGE);
    private static final double SPARSITY = 2;
    private static final double SMOOTHING = 0.002;
    private static final double BENDING = 3;
    private static final double FLAT = 0.05;
    private static final double SIZE_COST = 2.5;
    private static final int STEPS_A_RUN = 12;

    /** A run must gain so many nats an output, and this share of what has been gained. */
    private static final double LEAST_GAIN = 0.4;

    private static final double LEAST_SHARE = 0.006;

    /** One sum as it was fitted. The weights are of standardised values, and the Hessian is theirs, with its curve free to stretch. */
    record Direction(double[] weights, double[][] hessian, double gain) {
        Direction sharpened(double times) {
            return new Direction(
                    weights,
                    Arrays.stream(hessian)
                            .map(line -> Vectors.times(times, line))
                            .toArray(double[][]::new),
                    gain);
        }
    }

    /** One sum at every row: its value, the spline's interval, and how far along that it lies. */
    private record Placed(double[] weights, double size, double[] sums, int[] intervals, double[] along) {}

    private final Measurements inputs;
    private final Loss loss;
    private final double[] offsets;
    private final int outputs;
    private final int width;
    private final int stride;
    private final double[][] correlations;
    private final double lossBefore;
    private final Lbfgs solver;

    /** @param starts the first weights of each sum */
    ProjectionPursuit(Measurements inputs, Fit fit, int[] trainingRows, List<double[]> starts, Random random) {
        this.inputs = inputs;
        loss = fit.loss().select(trainingRows);
        outputs = loss.outputs();
        offsets = Vectors.select(fit.scores(), trainingRows, outputs);
        width = inputs.width();
        stride = width + COEFFICIENTS * outputs;
        correlations = inputs.moments(Vectors.repeat(new double[] {1.0 / trainingRows.length}, trainingRows.length));
        lossBefore = loss.at(offsets).loss();
        double[] start = new double[starts.size() * stride];
        for (int unit = 0; unit < starts.size(); unit++) {
            System.arraycopy(
                    Vectors.times(1 / size(starts.get(unit)), starts.get(unit)), 0, start, unit * stride, width);
            for (int i = width; i < stride; i++) {
                start[unit * stride + i] = starts.size() > 1 ? 0.03 * random.nextGaussian() : 0;
            }
        }
        solver = new Lbfgs(this::at, start);
    }

    /** Runs for at most so many steps, and less once they gain little. Returns the likelihood gained in all, after penalties. */
    double fit(int steps) {
        for (int done = 0; done < steps; done += STEPS_A_RUN) {
            if (solver.run(STEPS_A_RUN)
                    < LEAST_GAIN * outputs
                            + LEAST_SHARE * Math.abs(lossBefore - solver.point().value())) {
                break;
            }
        }
        return lossBefore - solver.point().value();
    }

    /** The standard deviation of a sum with these weights. */
    private double size(double[] weights) {
        return Math.sqrt(
                Vectors.dot(weights, correlated(weights)) + 1e-4 * Vectors.dot(weights, weights) + Double.MIN_NORMAL);
    }

    private double[] correlated(double[] weights) {
        double[] product = new double[width];
        Arrays.setAll(product, j -> Vectors.dot(correlations[j], weights));
        return product;
    }

    private Placed place(double[] point, int unit) {
        double[] raw = Arrays.copyOfRange(point, unit * stride, unit * stride + width);
        double size = size(raw);
        double[] weights = Vectors.times(1 / size, raw);
        double[] sums = inputs.along(weights);
        int[] intervals = new int[sums.length];
        double[] along = new double[sums.length];
        for (int row = 0; row < sums.length; row++) {
            double place = (sums[row] + RANGE) * INTERVALS_A_UNIT;
            int interval = place < 0 ? 0 : place >= COEFFICIENTS - 3 ? COEFFICIENTS - 3 : (int) place;
            intervals[row] = interval;
            along[row] = place - interval;
        }
        return new Placed(weights, size, sums, intervals, along);
    }

    /** Adds one curve to the scores, and writes its slopes. Past its ends it goes on straight. */
    private void add(double[] point, int unit, Placed placed, double[] scores, double[] slopes) {
        int[] intervals = placed.intervals;
        double[] along = placed.along;
        int outputs = this.outputs;
        for (int k = 0; k < outputs; k++) {
            int first = unit * stride + width + k * COEFFICIENTS;
            for (int row = 0, to = k; row < along.length; row++, to += outputs) {
                int at = first + intervals[row];
                double t = along[row];
                double inside = t < 0 ? 0 : t > 1 ? 1 : t;
                double rise = point[at + 1] - point[at];
                double bend = point[at + 2] - point[at + 1] - rise;
                scores[to] += point[at] + rise * (0.5 + t) + bend * inside * (t - inside / 2);
                slopes[to] = (rise + bend * inside) * INTERVALS_A_UNIT;
            }
        }
    }

    private Lbfgs.Point at(double[] point) {
        int units = point.length / stride;
        double[] scores = offsets.clone();
        Placed[] placed = new Placed[units];
        double[][] slopes = new double[units][scores.length];
        for (int unit = 0; unit < units; unit++) {
            placed[unit] = place(point, unit);
            add(point, unit, placed[unit], scores, slopes[unit]);
        }
        Evidence evidence = loss.at(scores);
        double[] gradient = new double[point.length];
        double value = evidence.loss();
        for (int unit = 0; unit < units; unit++) {
            double[] pulls = pullBack(unit, placed[unit], evidence.gradient(), slopes[unit], gradient);
            value += weigh(unit, placed[unit], pulls, gradient) + roughness(point, unit, gradient);
        }
        return new Lbfgs.Point(point, Double.isFinite(value) ? value : Double.POSITIVE_INFINITY, gradient);
    }

    /** Adds the loss's gradient in one curve's coefficients, and returns that in each row's sum. */
    private double[] pullBack(int unit, Placed placed, double[] residuals, double[] slopes, double[] gradient) {
        int[] intervals = placed.intervals;
        double[] along = placed.along;
        double[] pulls = new double[along.length];
        int outputs = this.outputs;
        for (int k = 0; k < outputs; k++) {
            int first = unit * stride + width + k * COEFFICIENTS;
            for (int row = 0, from = k; row < along.length; row++, from += outputs) {
                int at = first + intervals[row];
                double t = along[row];
                double inside = t < 0 ? 0 : t > 1 ? 1 : t;
                double residual = residuals[from];
                double ofRise = residual * (0.5 + t);
                double ofBend = residual * inside * (t - inside / 2);
                gradient[at] -= residual - ofRise + ofBend;
                gradient[at + 1] -= ofRise - 2 * ofBend;
                gradient[at + 2] -= ofBend;
                pulls[row] -= residual * slopes[from];
            }
        }
        return pulls;
    }

    /** Writes the gradient in one sum's weights, whose scale does not matter, and returns their penalty. */
    private double weigh(int unit, Placed placed, double[] pulls, double[] gradient) {
        double[] weights = placed.weights;
        double[] slope = inputs.sums(pulls);
        double penalty = -SPARSITY;
        for (int j = 0; j < width; j++) {
            double size = Math.sqrt(weights[j] * weights[j] + SMOOTHING);
            penalty += SPARSITY * (size - Math.sqrt(SMOOTHING));
            slope[j] += SPARSITY * weights[j] / size;
        }
        double[] level =
                Vectors.plus(slope, -Vectors.dot(slope, weights), Vectors.plus(correlated(weights), 1e-4, weights));
        System.arraycopy(Vectors.times(1 / placed.size, level), 0, gradient, unit * stride, width);
        return penalty;
    }

    /** Adds the gradient of one curve's penalty, which grows only as the logarithm of its size, and returns that. */
    private double roughness(double[] point, int unit, double[] gradient) {
        double[] slope = new double[COEFFICIENTS * outputs];
        int first = unit * stride + width;
        double sum = 0;
        for (int i = 0; i < slope.length; i++) {
            if (i % COEFFICIENTS > 0) {
                double rise = point[first + i] - point[first + i - 1];
                sum += rise * rise;
                slope[i] += rise;
                slope[i - 1] -= rise;
            }
            if (i % COEFFICIENTS > 1) {
                double bend = point[first + i] - 2 * point[first + i - 1] + point[first + i - 2];
                sum += BENDING * bend * bend;
                slope[i] += BENDING * bend;
                slope[i - 1] -= 2 * BENDING * bend;
                slope[i - 2] += BENDING * bend;
            }
        }
        double flat = FLAT * outputs * (loss instanceof NumberLoss ? 1 : 10);
        for (int i = 0; i < slope.length; i++) {
            gradient[first + i] += SIZE_COST * outputs * slope[i] / (flat + sum);
        }
        return SIZE_COST * outputs / 2 * Math.log1p(sum / flat);
    }

    /** The sums as they stand, each with what would be lost without it if the others stood still. */
    List<Direction> directions() {
        double[] point = solver.point().at();
        int units = point.length / stride;
        double[] scores = offsets.clone();
        double[][] parts = new double[units][scores.length];
        double[][] slopes = new double[units][scores.length];
        List<Placed> placed =
                IntStream.range(0, units).mapToObj(unit -> place(point, unit)).toList();
        for (int unit = 0; unit < units; unit++) {
            add(point, unit, placed.get(unit), parts[unit], slopes[unit]);
            scores = Vectors.plus(scores, 1, parts[unit]);
        }
        double[] all = scores;
        Evidence evidence = loss.at(all);
        int rows = inputs.rows().length;
        return IntStream.range(0, units)
                .mapToObj(unit -> {
                    double[] centred = Vectors.plus(
                            parts[unit], -1.0 / rows, Vectors.repeat(Vectors.totals(parts[unit], outputs), rows));
                    double gain = (units == 1
                                    ? lossBefore
                                    : loss.at(Vectors.plus(all, -1, centred)).loss())
                            - evidence.loss();
                    return new Direction(
                            placed.get(unit).weights, hessian(placed.get(unit), slopes[unit], evidence), gain);
                })
                .toList();
    }

    private double[][] hessian(Placed placed, double[] slopes, Evidence evidence) {
        double[] bends = new double[placed.sums.length];
        for (int i = 0; i < slopes.length; i++) {
            bends[i / outputs] += evidence.curvature()[i] * slopes[i] * slopes[i];
        }
        double[][] hessian = inputs.moments(bends);
        double[] means = inputs.sums(bends);
        double total = Arrays.stream(bends).sum() + Double.MIN_NORMAL;
        Arrays.setAll(hessian, j -> Vectors.plus(hessian[j], -means[j] / total, means));
        double[] stretch = Arrays.stream(hessian)
                .mapToDouble(line -> Vectors.dot(line, placed.weights))
                .toArray();
        double firmness = Vectors.dot(stretch, placed.weights) + Double.MIN_NORMAL;
        Arrays.setAll(hessian, j -> Vectors.plus(hessian[j], -stretch[j] / firmness, stretch));
        IntStream.range(0, width).forEach(j -> hessian[j][j] += 1 + 1e-9 * total);
        return hessian;
    }
}
