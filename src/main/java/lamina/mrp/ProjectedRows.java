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
import lamina.logic.ContrastSample;
import lamina.model.Member;

/** The two sides of a contrast as relations, projected onto some axes. Rows that agree on them become one tuple. */
public final class ProjectedRows {
    private static final int MOST_AXES = 20;
    /** A number is cut into at most this many levels. */
    private static final int LEVELS = 5;

    /** While more than this share of the rows are tuples of their own, too few fall together to rank the axes. */
    private static final double SPARSE = 0.9;

    private static final int SLOT = 3;

    private final Contrast contrast;
    private final List<Variable> axes;
    private final long[] tuples;
    private double gain;
    private int distinct;
    private int shared;

    private ProjectedRows(Contrast contrast, List<Variable> axes, long[] tuples, int[] table) {
        this.contrast = contrast;
        this.axes = axes;
        this.tuples = tuples;
        ContrastSample sample = contrast.sample();
        // A slot holds a place with its tuple, counted from 1, and then its rows of each side.
        Arrays.fill(table, 0);
        int mask = table.length / SLOT - 1;
        for (int place = 0; place < tuples.length; place++) {
            int slot = (int) (tuples[place] >>> 40) & mask;
            while (table[SLOT * slot] > 0 && tuples[table[SLOT * slot] - 1] != tuples[place]) {
                slot = (slot + 1) & mask;
            }
            table[SLOT * slot] = place + 1;
            table[SLOT * slot + (sample.isYes(place) ? 1 : 2)]++;
        }
        for (int at = 0; at < table.length; at += SLOT) {
            if (table[at] > 0) {
                distinct++;
                gain += sample.cell(table[at + 1], table[at + 2]);
                shared += table[at + 1] > 0 && table[at + 2] > 0 ? 1 : 0;
            }
        }
    }

    private static int[] table(int rows) {
        return new int[SLOT * 2 * Integer.highestOneBit(rows + rows / 2)];
    }

    /** Onto the most promising axes that may be read together. */
    public static ProjectedRows of(Contrast contrast) {
        List<Variable> axes = new ArrayList<>();
        long[] tuples = new long[contrast.sample().size()];
        for (Variable axis : contrast.axes()) {
            axes.add(axis);
            if (axes.size() <= MOST_AXES
                    && contrast.screening().uses(axis.term())
                    && contrast.screening().allows(axes)) {
                tuples = toggled(contrast, tuples, axis);
            } else {
                axes.remove(axis);
            }
        }
        return new ProjectedRows(contrast, axes, tuples, table(tuples.length));
    }

    /** A tuple is a hash, from which an axis is taken out as it was put in. */
    private static long[] toggled(Contrast contrast, long[] tuples, Variable axis) {
        int size = axis.scale().size();
        long salt = BitWords.mix(contrast.screening().position(axis));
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

    /** Without the axis that is missed least; of equals, or while few rows fall together, the least promising goes. Empty if one axis is left. */
    public Optional<ProjectedRows> narrower() {
        ProjectedRows best = null;
        int[] table = table(tuples.length);
        for (int i = axes.size() - 1; i >= 0 && axes.size() > 1; i--) {
            List<Variable> rest = new ArrayList<>(axes);
            ProjectedRows without = new ProjectedRows(contrast, rest, toggled(contrast, tuples, rest.remove(i)), table);
            best = best == null || without.gain > best.gain + 1e-9 ? without : best;
            if (i == axes.size() - 1 && without.distinct > SPARSE * tuples.length && without.shared == shared) {
                break;
            }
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
