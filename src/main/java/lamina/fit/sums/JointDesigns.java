package lamina.fit.sums;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The designs of several features, for passes over all of them. Small tables of one member are joined into a table over
 * the combinations of their regions, so that one pass over the rows serves them all.
 */
public final class JointDesigns {
    private static final int MOST_CELLS = 1024;
    private static final int ROWS_A_CELL = 16;
    private static final int SHARED_FROM = 200_000;

    /** One design, or the joint one of several, with the indexes of those that it stands for. */
    private record Pass(Design design, List<Integer> parts) {}

    private final List<Design> designs;
    private final int outputs;
    private final List<Pass> passes = new ArrayList<>();

    public JointDesigns(List<Design> designs, int rows, int outputs) {
        this.designs = designs;
        this.outputs = outputs;
        int most = Math.min(MOST_CELLS, rows / ROWS_A_CELL);
        int open = -1;
        for (int d = 0; d < designs.size(); d++) {
            if (designs.get(d) instanceof SingleDesign single && 2 * (single.regions() + 1) <= most) {
                if (open >= 0
                        && passes.get(open).design instanceof SingleDesign joint
                        && cells(passes.get(open)) * (single.regions() + 1) <= most) {
                    Pass pass = passes.get(open);
                    passes.set(
                            open,
                            new Pass(
                                    joint.by(cells(pass), single),
                                    Stream.concat(pass.parts.stream(), Stream.of(d))
                                            .toList()));
                    continue;
                }
                open = passes.size();
            }
            passes.add(new Pass(designs.get(d), List.of(d)));
        }
    }

    /** The combinations of the parts' regions, counting "none" as one. */
    private int cells(Pass pass) {
        return pass.parts.stream().mapToInt(d -> designs.get(d).regions() + 1).reduce(1, (a, b) -> a * b);
    }

    /** What {@link Design#gather} gives for each design. */
    public double[][] gather(double[] values) {
        double[][] sums = new double[designs.size()][];
        List<double[]> gathered = (long) values.length * passes.size() < SHARED_FROM
                ? passes.stream()
                        .map(pass -> pass.design.gather(values, outputs))
                        .toList()
                : Workers.map(passes, pass -> pass.design.gather(values, outputs));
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
        return sums;
    }

    /** Does {@link Design#addTo} for each design, with its own utilities. */
    public void addTo(double[] scores, double[][] utilities) {
        for (Pass pass : passes) {
            double[] joint = utilities[pass.parts.get(0)];
            if (pass.parts.size() > 1) {
                joint = Arrays.copyOf(joint, joint.length + outputs);
            }
            for (int d : pass.parts.subList(1, pass.parts.size())) {
                double[] own = Arrays.copyOf(utilities[d], utilities[d].length + outputs);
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
    }
}
