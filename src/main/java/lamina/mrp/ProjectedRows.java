package lamina.mrp;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import lamina.fit.Proposal;
import lamina.fit.WholeTables;
import lamina.fit.bins.Variable;
import lamina.logic.BitWords;
import lamina.logic.Contrast;
import lamina.model.Member;

/** The two sides of a contrast as relations, projected onto some axes. Rows that agree on them become one tuple. */
public final class ProjectedRows {
    private static final int MOST_AXES = 20;
    /** A number is cut into at most this many levels. */
    private static final int LEVELS = 5;

    private final Contrast contrast;
    private final List<Variable> axes;
    private final long[] tuples;
    private double gain;
    private int distinct;
    private int shared;

    private ProjectedRows(Contrast contrast, List<Variable> axes, long[] tuples) {
        this.contrast = contrast;
        this.axes = axes;
        this.tuples = tuples;
        int mask = 4 * Integer.highestOneBit(tuples.length) - 1;
        long[] keys = new long[mask + 1];
        int[] yeses = new int[mask + 1];
        int[] rows = new int[mask + 1];
        int[] slots = new int[tuples.length];
        for (int place = 0; place < tuples.length; place++) {
            int slot = (int) (tuples[place] >>> 40) & mask;
            while (rows[slot] > 0 && keys[slot] != tuples[place]) {
                slot = (slot + 1) & mask;
            }
            keys[slot] = tuples[place];
            yeses[slot] += contrast.sample().isYes(place) ? 1 : 0;
            if (rows[slot]++ == 0) {
                slots[distinct++] = slot;
            }
        }
        for (int i = 0; i < distinct; i++) {
            int yes = yeses[slots[i]];
            gain += contrast.sample().cell(yes, rows[slots[i]] - yes);
            shared += yes > 0 && yes < rows[slots[i]] ? 1 : 0;
        }
    }

    /** Onto the most promising axes that may be read together. */
    public static ProjectedRows of(Contrast contrast) {
        List<Variable> axes = new ArrayList<>();
        long[] tuples = new long[contrast.sample().size()];
        for (Variable axis : contrast.axes()) {
            axes.add(axis);
            if (axes.size() <= MOST_AXES
                    && contrast.screening().axes().contains(axis)
                    && contrast.screening().allows(axes)) {
                tuples = toggled(contrast, tuples, axis);
            } else {
                axes.remove(axis);
            }
        }
        return new ProjectedRows(contrast, axes, tuples);
    }

    /** A tuple is a hash, from which an axis is taken out as it was put in. */
    private static long[] toggled(Contrast contrast, long[] tuples, Variable axis) {
        int size = axis.scale().size();
        long salt = BitWords.mix(contrast.screening().axes().indexOf(axis));
        long[] hashes = new long[size + 1];
        Arrays.setAll(
                hashes,
                code -> BitWords.mix(salt + (axis.scale().numeric() && size > LEVELS ? code * LEVELS / size : code)));
        long[] toggled = new long[tuples.length];
        for (int place = 0; place < tuples.length; place++) {
            toggled[place] =
                    tuples[place] ^ hashes[axis.codes()[contrast.sample().row(place)]];
        }
        return toggled;
    }

    /** Without the axis that is missed least; of equals, the least promising goes. Empty if one axis is left. */
    public Optional<ProjectedRows> narrower() {
        ProjectedRows best = null;
        for (int i = axes.size() - 1; i >= 0 && axes.size() > 1; i--) {
            List<Variable> rest = new ArrayList<>(axes);
            ProjectedRows without = new ProjectedRows(contrast, rest, toggled(contrast, tuples, rest.remove(i)));
            best = best == null || without.gain > best.gain + 1e-9 ? without : best;
        }
        return Optional.ofNullable(best);
    }

    public List<Variable> axes() {
        return axes;
    }

    public Member member() {
        return contrast.member(axes);
    }

    /** The log marginal likelihood of the sides, given the tuples. It rises as rows of one side fall together, and falls as sides meet. */
    public double gain() {
        return gain;
    }

    /** Of naming the axes, in nats. */
    public double cost() {
        return contrast.screening().cost(axes);
    }

    public int tuples() {
        return distinct;
    }

    /** The tuples that are in both relations. */
    public int shared() {
        return shared;
    }

    /** How many cells a whole table over it would have. */
    public double cells() {
        return axes.stream()
                .map(Variable::scale)
                .mapToDouble(scale -> (scale.numeric() ? Math.min(LEVELS, scale.size()) : scale.size())
                        + (scale.hasMissing() ? 1 : 0))
                .reduce(1, (a, b) -> a * b);
    }

    /** A region for every cell, if the expert's knowledge welcomes one feature over its axes. */
    public List<Proposal> table() {

        int levels = axes.stream()
                .map(Variable::scale)
                .mapToInt(scale -> scale.numeric() ? LEVELS : Math.max(LEVELS, scale.size()))
                .max()
                .orElse(LEVELS);
        double cost = cost() + contrast.screening().settings().number("feature-cost");
        return contrast.screening().welcomes(axes)
                ? List.of(WholeTables.of(
                        List.of(member()), contrast.screening().study().variables(), levels, cost, false))
                : List.of();
    }
}
