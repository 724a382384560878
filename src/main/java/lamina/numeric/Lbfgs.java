package lamina.numeric;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import lamina.fit.sums.Vectors;

/** Minimises a smooth function of many numbers by limited-memory BFGS. It may be run on, some steps at a time. */
public final class Lbfgs {
    private static final int MEMORY = 8;
    private static final int MOST_HALVINGS = 12;

    /** A function's value and gradient at a point. */
    public record Point(double[] at, double value, double[] gradient) {}

    private record Step(double[] move, double[] change, double product) {}

    private final Function<double[], Point> function;
    private final List<Step> steps = new ArrayList<>();
    private Point point;

    public Lbfgs(Function<double[], Point> function, double[] start) {
        this.function = function;
        point = function.apply(start);
    }

    public Point point() {
        return point;
    }

    /** Takes so many steps, unless one fails, and returns what they gained. */
    public double run(int count) {
        double start = point.value;
        for (int step = 0; step < count && step(); step++) {
            if (steps.size() > MEMORY) {
                steps.remove(0);
            }
        }
        return start - point.value;
    }

    private boolean step() {
        double[] direction = direction();
        double slope = Vectors.dot(direction, point.gradient);
        double length = 1;
        for (int halving = 0; halving < MOST_HALVINGS && slope > 0; halving++, length *= 0.4) {
            Point next = function.apply(Vectors.plus(point.at, -length, direction));
            if (next.value < point.value - 1e-4 * length * slope) {
                double[] move = Vectors.times(-length, direction);
                double[] change = Vectors.plus(next.gradient, -1, point.gradient);
                if (Vectors.dot(move, change) > 1e-12) {
                    steps.add(new Step(move, change, Vectors.dot(move, change)));
                }
                point = next;
                return true;
            }
        }
        return false;
    }

    private double[] direction() {
        double[] direction = point.gradient;
        if (steps.isEmpty()) {
            return Vectors.times(0.5 / Math.sqrt(Vectors.dot(direction, direction) + Double.MIN_NORMAL), direction);
        }
        double[] shares = new double[steps.size()];
        for (int i = shares.length - 1; i >= 0; i--) {
            shares[i] = Vectors.dot(steps.get(i).move, direction) / steps.get(i).product;
            direction = Vectors.plus(direction, -shares[i], steps.get(i).change);
        }
        Step last = steps.get(shares.length - 1);
        direction = Vectors.times(last.product / Vectors.dot(last.change, last.change), direction);
        for (int i = 0; i < shares.length; i++) {
            Step step = steps.get(i);
            direction =
                    Vectors.plus(direction, shares[i] - Vectors.dot(step.change, direction) / step.product, step.move);
        }
        return direction;
    }
}
