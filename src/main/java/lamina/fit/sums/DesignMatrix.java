package lamina.fit.sums;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * The base and the designs of several features, as one matrix. Its vectors hold the base's utilities and then each
 * feature's, end to end. Small tables of one member are joined into a table over the combinations of their regions, so that
 * one pass over the rows serves them all.
 */
public final class DesignMatrix {
    private static final int MOST_CELLS = 1024;
    private static final int ROWS_A_CELL = 16;
    private static final int SHARED_FROM = 200_000;

    /** One design, or the joint one of several, with the indexes of those that it stands for. */
    private record Pass(Design design, List<Integer> parts) {}

    private final List<Design> designs;
    private final int rows;
    private final int outputs;
    private final int[] starts;
    private final List<Pass> passes = new ArrayList<>();

    public DesignMatrix(List<Design> designs, int rows, int outputs) {
        this.designs = designs;
        this.rows = rows;
        this.outputs = outputs;
        starts = new int[designs.size() + 1];
        starts[0] = outputs;
        int most = Math.min(MOST_CELLS, rows / ROWS_A_CELL);
        int open = -1;
        for (int d = 0; d < designs.size(); d++) {
            starts[d + 1] = starts[d] + designs.get(d).regions() * outputs;
            if (designs.get(d) instanceof SingleDesign single && 2 * (single.regions() + 1) <= most) {
                if (open >= 0
                        && passes.get(open).design instanceof SingleDesign joint
                        && cells(passes.get(open)) * (single.regions() + 1) <= most) {
                    Pass pass = passes.get(open);
                    int cells = cells(pass);
                    pass.parts.add(d);
                    passes.set(open, new Pass(joint.by(cells, single), pass.parts));
                    continue;
                }
                open = passes.size();
            }
            passes.add(new Pass(designs.get(d), new ArrayList<>(List.of(d))));
        }
    }

    /** The combinations of the parts' regions, counting "none" as one. */
    private int cells(Pass pass) {
        return pass.parts.stream().mapToInt(d -> designs.get(d).regions() + 1).reduce(1, (a, b) -> a * b);
    }

    List<Design> designs() {
        return designs;
    }

    /** The base's part of a vector. */
    public double[] base(double[] vector) {
        return Arrays.copyOf(vector, outputs);
    }

    /** One feature's part of a vector. */
    public double[] part(int feature, double[] vector) {
        return Arrays.copyOfRange(vector, starts[feature], starts[feature + 1]);
    }

    /** The vector with these parts. */
    public double[] vector(double[] base, IntFunction<double[]> part) {
        double[] vector = Arrays.copyOf(base, starts[designs.size()]);
        for (int d = 0; d < designs.size(); d++) {
            System.arraycopy(part.apply(d), 0, vector, starts[d], starts[d + 1] - starts[d]);
        }
        return vector;
    }

    /** The transpose times a value for each row and output. The base's part is their totals, which callers have at hand. */
    public double[] gather(double[] values, double[] totals) {
        double[][] sums = new double[designs.size()][];
        Function<Pass, double[]> gather = pass -> pass.design.gather(values, outputs);
        boolean shared = (long) values.length * passes.size() >= SHARED_FROM;
        List<double[]> gathered = shared
                ? Workers.map(passes, gather)
                : passes.stream().map(gather).toList();
        for (int p = 0; p < passes.size(); p++) {
            List<Integer> parts = passes.get(p).parts;
            double[] joint = gathered.get(p);
            for (int i = parts.size() - 1; i > 0; i--) {
                int width = (designs.get(parts.get(i)).regions() + 1) * outputs;
                sums[parts.get(i)] = Arrays.copyOf(Vectors.totals(joint, width), width - outputs);
                double[] rest = new double[joint.length / width * outputs];
                for (int at = 0; at < joint.length; at += outputs) {
                    for (int k = 0, to = at / width * outputs; k < outputs; k++) {
                        rest[to + k] += joint[at + k];
                    }
                }
                joint = rest;
            }
            sums[parts.get(0)] = Arrays.copyOf(joint, designs.get(parts.get(0)).regions() * outputs);
        }
        return vector(totals, d -> sums[d]);
    }

    /** The score that these utilities give each row. */
    public double[] times(double[] utilities) {
        double[] scores = Vectors.repeat(base(utilities), rows);
        for (Pass pass : passes) {
            Workers.stopIfClosed();
            double[] joint = part(pass.parts.get(0), utilities);
            if (pass.parts.size() > 1) {
                joint = Arrays.copyOf(joint, joint.length + outputs);
            }
            for (int d : pass.parts.subList(1, pass.parts.size())) {
                double[] own = Arrays.copyOf(part(d, utilities), starts[d + 1] - starts[d] + outputs);
                double[] wider = new double[joint.length / outputs * own.length];
                for (int from = 0, at = 0; from < joint.length; from += outputs) {
                    for (int region = 0; region < own.length; region += outputs) {
                        for (int k = 0; k < outputs; k++) {
                            wider[at++] = joint[from + k] + own[region + k];
                        }
                    }
                }
                joint = wider;
            }
            pass.design.addTo(scores, joint, outputs);
        }
        return scores;
    }
}
