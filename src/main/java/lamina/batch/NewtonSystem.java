package lamina.batch;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import lamina.batch.rows.Parabola;
import lamina.fit.Block;
import lamina.fit.Restriction;
import lamina.fit.sums.BandMatrix;
import lamina.fit.sums.Hessian;
import lamina.fit.sums.Vectors;
import org.jspecify.annotations.Nullable;

/** The loss of all rows as a parabola, in nats, together with the priors of the free features. It makes no pass. */
final class NewtonSystem {
    /** A share of each curvature that is added to it. Tables that overlap leave directions in which rounding outweighs the prior. */
    private static final double DAMPING = 1e-12;

    /** Of the alternating direction method of multipliers: its steps, and its penalty as a share of each curvature. */
    private static final int ALTERNATIONS = 200;

    private static final double STIFFNESS = 0.2;

    /** A projection that moves no utility further has only met rounding. */
    private static final double UNMOVED = 1e-7;

    private final Parabola parabola;
    private final double scale;
    private final List<Block> blocks;
    private final int outputs;
    private final int[] starts;

    /** The scale is the nats in one unit of the parabola. */
    NewtonSystem(Parabola parabola, double scale, List<Block> blocks, int outputs) {
        this.parabola = parabola;
        this.scale = scale;
        this.blocks = blocks;
        this.outputs = outputs;
        starts = new int[blocks.size() + 1];
        starts[0] = outputs;
        for (int b = 0; b < blocks.size(); b++) {
            starts[b + 1] = starts[b] + blocks.get(b).utilities().length;
        }
    }

    int start(int block) {
        return starts[block];
    }

    double[] part(int block, double[] vector) {
        return Arrays.copyOfRange(vector, starts[block], starts[block + 1]);
    }

    List<Hessian> hessians() {
        return IntStream.range(0, blocks.size())
                .mapToObj(
                        b -> parabola.hessian(starts[b], blocks.get(b).design().regions(), outputs, scale))
                .toList();
    }

    /** The priors' precision matrix times a vector. The base has no prior. */
    double[] pull(double[] vector) {
        double[] pull = new double[vector.length];
        for (int b = 0; b < blocks.size(); b++) {
            System.arraycopy(blocks.get(b).pull(part(b, vector)), 0, pull, starts[b], starts[b + 1] - starts[b]);
        }
        return pull;
    }

    /** The loss and the priors' penalties, where the parabola was taken. */
    double objective() {
        return scale * parabola.loss() + Vectors.dot(parabola.at(), pull(parabola.at())) / 2;
    }

    private double[] gradient() {
        return Vectors.plus(Vectors.times(scale, parabola.gradient()), -1, pull(parabola.at()));
    }

    /** Turns a gradient into the Newton step of the utilities that are not held. */
    UnaryOperator<double[]> newton(IntPredicate held) {
        BandMatrix factor = factor(held, new double[parabola.at().length]);
        return gradient -> factor.solve(IntStream.range(0, gradient.length)
                .mapToDouble(i -> held.test(i) ? 0 : gradient[i])
                .toArray());
    }

    private BandMatrix factor(IntPredicate held, double[] added) {
        int size = added.length;
        BandMatrix matrix = new BandMatrix(size, size - 1);
        for (int i = 0, b = -1; i < size; i++) {
            b += i == starts[b + 1] ? 1 : 0;
            double[] prior = b < 0 ? new double[0] : blocks.get(b).pull(unit(i - starts[b], starts[b + 1] - starts[b]));
            for (int j = 0; j <= i && !held.test(i); j++) {
                // Adding one number to the base of every class changes nothing, so a curvature there keeps the step
                // from it.
                double more = b >= 0
                        ? (j >= starts[b] ? prior[j - starts[b]] : 0)
                        : outputs > 1 ? 1 + scale * parabola.curvature(0, 0) : 0;
                matrix.add(i, j, held.test(j) ? 0 : scale * parabola.curvature(i, j) + more);
            }
            matrix.add(i, i, held.test(i) ? 1 : added[i] + DAMPING * scale * parabola.curvature(i, i));
        }
        return matrix.factorPlus(0, matrix);
    }

    private static double[] unit(int at, int size) {
        double[] unit = new double[size];
        unit[at] = 1;
        return unit;
    }

    /** The best utilities, with those that are held as they are. */
    double[] optimum(IntPredicate held) {
        return Vectors.plus(parabola.at(), 1, newton(held).apply(gradient()));
    }

    /** For each feature, how much higher the least objective is without it than with its present utilities. */
    double[] gains() {
        UnaryOperator<double[]> covariance = newton(i -> false);
        double[] best = Vectors.plus(parabola.at(), 1, covariance.apply(gradient()));
        double[] gains = new double[blocks.size()];
        for (int b = 0; b < gains.length; b++) {
            int size = starts[b + 1] - starts[b];
            BandMatrix own = new BandMatrix(size, size - 1);
            for (int i = 0; i < size; i++) {
                double[] column = covariance.apply(unit(starts[b] + i, best.length));
                for (int j = 0; j <= i; j++) {
                    own.add(i, j, column[starts[b] + j]);
                }
            }
            BandMatrix precision = own.factorPlus(0, own);
            double[] free = part(b, best);
            double[] off = Vectors.plus(free, -1, blocks.get(b).utilities());
            gains[b] = (Vectors.dot(free, precision.solve(free)) - Vectors.dot(off, precision.solve(off))) / 2;
        }
        return gains;
    }

    /** Which utilities are under a restriction. */
    IntPredicate restricted(@Nullable Restriction onBase) {
        boolean[] restricted = new boolean[parabola.at().length];
        Arrays.fill(restricted, 0, outputs, onBase != null);
        for (int b = 0; b < blocks.size(); b++) {
            Arrays.fill(restricted, starts[b], starts[b + 1], blocks.get(b).restriction() != null);
        }
        return i -> restricted[i];
    }

    /** The nearest utilities that the restrictions allow, feature by feature. */
    double[] projected(double[] utilities, @Nullable Restriction onBase) {
        double[] allowed = utilities.clone();
        double[] precisions = precisions();
        for (int b = -1; b < blocks.size(); b++) {
            Restriction restriction = b < 0 ? onBase : blocks.get(b).restriction();
            int from = b < 0 ? 0 : starts[b];
            int to = starts[b + 1];
            if (restriction != null) {
                double[] own = restriction.project(
                        Arrays.copyOfRange(utilities, from, to), Arrays.copyOfRange(precisions, from, to));
                System.arraycopy(own, 0, allowed, from, to - from);
            }
        }
        return allowed;
    }

    private double[] precisions() {
        return IntStream.range(0, parabola.at().length)
                .mapToDouble(i -> 1 + scale * parabola.curvature(i, i))
                .toArray();
    }

    boolean allows(double[] utilities, @Nullable Restriction onBase) {
        return Arrays.stream(Vectors.plus(projected(utilities, onBase), -1, utilities))
                .allMatch(move -> Math.abs(move) < UNMOVED);
    }

    /** The best utilities that the restrictions allow. One projection would not do where restricted features offset each other. */
    double[] constrained(@Nullable Restriction onBase) {
        IntPredicate restricted = restricted(onBase);
        double[] precisions = precisions();
        double[] stiffness = IntStream.range(0, precisions.length)
                .mapToDouble(i -> restricted.test(i) ? STIFFNESS * precisions[i] : 0)
                .toArray();
        BandMatrix factor = factor(i -> false, stiffness);
        double[] gradient = gradient();
        double[] allowed = projected(parabola.at(), onBase);
        double[] owed = new double[allowed.length];
        for (int step = 0; step < ALTERNATIONS; step++) {
            double[] wanted = Vectors.plus(Vectors.plus(allowed, -1, owed), -1, parabola.at());
            double[] free = Vectors.plus(
                    parabola.at(), 1, factor.solve(Vectors.plus(gradient, 1, Vectors.product(stiffness, wanted))));
            double[] asked = Vectors.plus(free, 1, owed);
            allowed = projected(asked, onBase);
            owed = Vectors.plus(asked, -1, allowed);
        }
        return allowed;
    }
}
