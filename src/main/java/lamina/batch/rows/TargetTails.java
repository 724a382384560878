package lamina.batch.rows;

import java.io.Serializable;
import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;

/** The least and the greatest few of all rows' numeric targets. */
final class TargetTails implements Serializable {
    private static final long serialVersionUID = 1;

    /** At each end: a few slips, and enough beyond them for {@code Mistyped} to see the shape of the true tail. */
    private static final int ROWS = 32;

    private double[] ends = {};

    void add(double[] targets) {
        double[] all = ArrayUtils.addAll(ends, targets);
        Arrays.sort(all);
        ends = all.length <= 2 * ROWS
                ? all
                : ArrayUtils.addAll(Arrays.copyOf(all, ROWS), Arrays.copyOfRange(all, all.length - ROWS, all.length));
    }

    void merge(TargetTails other) {
        add(other.ends);
    }

    /** A value that many rows share, such as 0, lies in no tail. */
    boolean hold(double target) {
        return ends.length < 2 * ROWS || target < ends[ROWS - 1] || target > ends[ROWS];
    }
}
