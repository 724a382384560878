package lamina.update;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import lamina.fit.sums.BandMatrix;
import lamina.fit.sums.Design;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;

/**
 * Moves the utilities of several features together, against a quadratic penalty on the move. Vectors hold every
 * feature's utilities end to end.
 */
final class NewtonSolver {
    private static final int NEWTON_STEPS = 12;
    private static final int CONJUGATE_STEPS = 60;
    private static final double LEAST_GAIN = 1e-3;

    private final List<Design> designs;
    private final Function<double[], Evidence> loss;
    private final int rows;
    private final int outputs;
    private final int[] starts;

    NewtonSolver(List<Design> designs, Function<double[], Evidence> loss, int rows, int outputs) {
        this.designs = designs;
        this.loss = loss;
        this.rows = rows;
        this.outputs = outputs;
        starts = new int[designs.size() + 1];
        for (int d = 0; d < designs.size(); d++) {
            starts[d + 1] = starts[d] + designs.get(d).regions() * outputs;
        }
    }

    /** The same features under another loss. */
    NewtonSolver against(Function<double[], Evidence> other) {
        return new NewtonSolver(designs, other, rows, outputs);
    }

    /** One feature's stretch of a vector. */
    double[] of(int feature, double[] vector) {
        return Arrays.copyOfRange(vector, starts[feature], starts[feature + 1]);
    }

    /** What these utilities add to each row. */
    double[] scores(double[] utilities) {
        double[] scores = new double[rows * outputs];
        for (int d = 0; d < designs.size(); d++) {
            designs.get(d).addTo(scores, of(d, utilities), outputs);
        }
        return scores;
    }

    double[] gather(double[] perRow) {
        return designs.stream()
                .flatMapToDouble(design -> Arrays.stream(design.gather(perRow, outputs)))
                .toArray();
    }

    /** The curvature of the loss in each utility alone. */
    double[] diagonal(Evidence evidence) {
        return designs.stream()
                .flatMapToDouble(design -> {
                    BandMatrix[] matrices = design.curvature(evidence).matrices();
                    return IntStream.range(0, design.regions() * outputs)
                            .mapToDouble(i -> matrices[i % outputs].diagonal(i / outputs));
                })
                .toArray();
    }

    /** The whole matrix of curvatures times a vector. */
    double[] curvatureTimes(Evidence evidence, double[] vector) {
        return gather(Vectors.product(scores(vector), evidence.curvature()));
    }

    /**
     * The move that minimises {@code loss + tilt * move + move * penalty(move) / 2}, by Newton's method.
     *
     * @param diagonal about that of the loss's curvature plus the penalty's
     */
    double[] move(double[] start, double[] tilt, UnaryOperator<double[]> penalty, double[] diagonal) {
        double[] move = new double[tilt.length];
        Evidence evidence = loss.apply(start);
        double least = evidence.loss();
        for (int step = 0; step < NEWTON_STEPS; step++) {
            Evidence here = evidence;
            double[] slope = Vectors.plus(Vectors.plus(gather(here.gradient()), -1, tilt), -1, penalty.apply(move));
            double[] direction = solve(
                    vector -> Vectors.plus(curvatureTimes(here, vector), 1, penalty.apply(vector)), slope, diagonal);
            double before = least;
            for (double length = 1; length > 1e-3 && least == before; length /= 3) {
                double[] tried = Vectors.plus(move, length, direction);
                Evidence there = loss.apply(Vectors.plus(start, 1, scores(tried)));
                double value = there.loss() + Vectors.dot(tilt, tried) + Vectors.dot(tried, penalty.apply(tried)) / 2;
                if (value < least) {
                    least = value;
                    evidence = there;
                    move = tried;
                }
            }
            if (before - least < 20 * LEAST_GAIN) {
                break;
            }
        }
        return move;
    }

    /** Conjugate gradients. */
    private static double[] solve(UnaryOperator<double[]> matrix, double[] right, double[] diagonal) {
        double[] inverse = Arrays.stream(diagonal).map(entry -> 1 / entry).toArray();
        double[] solution = new double[right.length];
        double[] left = right;
        double[] direction = Vectors.product(left, inverse);
        double size = Vectors.dot(left, direction);
        for (int step = 0; step < CONJUGATE_STEPS && size > LEAST_GAIN / 100; step++) {
            double[] image = matrix.apply(direction);
            double length = size / Vectors.dot(direction, image);
            solution = Vectors.plus(solution, length, direction);
            left = Vectors.plus(left, -length, image);
            double[] scaled = Vectors.product(left, inverse);
            double next = Vectors.dot(left, scaled);
            direction = Vectors.plus(scaled, next / size, direction);
            size = next;
        }
        return solution;
    }
}
