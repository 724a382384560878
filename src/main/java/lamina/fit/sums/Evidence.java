package lamina.fit.sums;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the present features leave unexplained: for each row and output, the slope and the curvature of the
 * log-likelihood. Summed over a region in the first round, they carry the paper's g and N.
 *
 * <p>The fitter and the screens ask it for sums over batches of rows: by code, or by the regions of a design. Each such
 * pass, and each evaluation of a loss, is a point at which a cancelled job stops.
 */
public final class Evidence {
    private final int outputs;
    private final double loss;
    private final int rows;
    private final @Nullable Rotation rotation;
    private final UnaryOperator<double[]> curvatureFromGradient;

    // Each is computed when it is first asked for. Threads that race compute the same numbers.
    private volatile double @Nullable [] gradient;
    private volatile double @Nullable [] curvature;
    private volatile double @Nullable [] totalGradient;
    private volatile double @Nullable [] totalCurvature;
    private volatile double @Nullable [] rowShares;

    private record Rotation(Evidence perClass, double[][] directions) {}

    public Evidence(int outputs, double loss, double[] gradient, double[] curvature) {
        this(outputs, loss, gradient, unused -> curvature);
    }

    /** With a curvature that follows from the gradient. A solver's steps do not ask for it. */
    public Evidence(int outputs, double loss, double[] gradient, UnaryOperator<double[]> curvature) {
        Workers.stopIfClosed();
        this.outputs = outputs;
        this.loss = loss;
        this.gradient = gradient;
        curvatureFromGradient = curvature;
        rows = gradient.length / outputs;
        rotation = null;
    }

    /**
     * The evidence along some directions among the classes. A solver needs only its sums, which are cheaper to turn than its rows.
     *
     * @param curvature gives that along the directions from the gradient along them
     */
    public Evidence(Evidence perClass, double[][] directions, UnaryOperator<double[]> curvature) {
        outputs = perClass.outputs;
        loss = perClass.loss;
        rows = perClass.rows;
        rotation = new Rotation(perClass, directions);
        curvatureFromGradient = curvature;
    }

    /** The share of the outputs that is free: a softmax has one more output than it needs. */
    public static double freeShare(int outputs) {
        return outputs == 1 ? 1 : (outputs - 1.0) / outputs;
    }

    /** The same evidence for each class, where the outputs are directions among the classes. */
    public Evidence perClass() {
        return rotation == null ? this : rotation.perClass;
    }

    public int outputs() {
        return outputs;
    }

    public int rows() {
        return rows;
    }

    /** The negative log-likelihood, in nats. */
    public double loss() {
        return loss;
    }

    /** Per row and output: positive where a higher score would fit the row better. */
    public double[] gradient() {
        double[] known = gradient;
        if (known == null) {
            known = Vectors.mapped(perClass().gradient(), Objects.requireNonNull(rotation).directions);
            gradient = known;
        }
        return known;
    }

    public double[] curvature() {
        double[] known = curvature;
        if (known == null) {
            known = curvatureFromGradient.apply(gradient());
            curvature = known;
        }
        return known;
    }

    public double[] totalGradient() {
        double[] known = totalGradient;
        if (known == null) {
            known = Vectors.totals(gradient(), outputs);
            totalGradient = known;
        }
        return known;
    }

    public double[] totalCurvature() {
        double[] known = totalCurvature;
        if (known == null) {
            known = Vectors.totals(curvature(), outputs);
            totalCurvature = known;
        }
        return known;
    }

    /** Adds the listed rows to the sums of their codes, and returns those: a gradient for each output, then a curvature for each. */
    public double[] tally(short[] codes, int[] rows, int count, double[] sums) {
        Workers.stopIfClosed();
        // Locals, since the C1 compiler reads a field again after every store.
        int outputs = this.outputs;
        double[] gradient = gradient();
        double[] curvature = curvature();
        int k = 0;
        for (; k + 3 <= outputs; k += 3) {
            for (int i = 0; i < count; i++) {
                int from = rows[i] * outputs + k;
                int to = 2 * codes[rows[i]] * outputs + k;
                sums[to] += gradient[from];
                sums[to + 1] += gradient[from + 1];
                sums[to + 2] += gradient[from + 2];
                sums[to + outputs] += curvature[from];
                sums[to + outputs + 1] += curvature[from + 1];
                sums[to + outputs + 2] += curvature[from + 2];
            }
        }
        for (; k < outputs; k++) {
            for (int i = 0; i < count; i++) {
                int from = rows[i] * outputs + k;
                int to = 2 * codes[rows[i]] * outputs + k;
                sums[to] += gradient[from];
                sums[to + outputs] += curvature[from];
            }
        }
        return sums;
    }

    /** The sums of some rows, as {@link #tally} gives them for one code. */
    public double[] sums(int[] rows) {
        return tally(new short[rows()], rows, rows.length, new double[2 * outputs]);
    }

    /** The curvature in a feature's utilities. */
    public Hessian hessian(Design design) {
        Workers.stopIfClosed();
        return design.curvature(this);
    }

    /** The same for each feature of a matrix. */
    public List<Hessian> hessians(DesignMatrix matrix) {
        return Workers.map(matrix.designs(), this::hessian);
    }

    /** The gradient in a feature's utilities that is left once the base has moved to its best. */
    public double[] centredGradient(Design design, Hessian hessian) {
        Workers.stopIfClosed();
        return hessian.centred(design.gather(gradient(), outputs), totalGradient());
    }

    /** The gradient in the base and in all utilities. */
    public double[] gradientIn(DesignMatrix matrix) {
        return rotation == null
                ? matrix.gather(gradient(), totalGradient())
                : Vectors.mapped(rotation.perClass.gradientIn(matrix), rotation.directions);
    }

    /** The curvature in the base and in each utility alone. */
    public double[] diagonalIn(DesignMatrix matrix) {
        List<Hessian> hessians = hessians(matrix);
        return matrix.vector(totalCurvature(), d -> hessians.get(d).diagonal());
    }

    /** Each row's share of all the curvature. */
    public double[] rowShares() {
        double[] known = rowShares;
        if (known != null) {
            return known;
        }
        double total = Arrays.stream(totalCurvature()).sum();
        double[] curvature = curvature();
        double[] shares = new double[rows()];
        for (int row = 0; row < shares.length; row++) {
            for (int k = 0; k < outputs; k++) {
                shares[row] += curvature[row * outputs + k];
            }
            shares[row] /= total;
        }
        rowShares = shares;
        return shares;
    }

    /** The evidence of some of the rows. */
    public Evidence select(int[] rows) {
        return new Evidence(
                outputs,
                loss * rows.length / rows(),
                Vectors.select(gradient(), rows, outputs),
                Vectors.select(curvature(), rows, outputs));
    }
}
