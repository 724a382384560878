package lamina.sequence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import lamina.fit.sums.Vectors;
import lamina.model.Term;
import lamina.model.window.WeightTable;
import lamina.numeric.Construct;
import lamina.select.Round;

/** Finds letters that act alike: a set whose share explains more than that of any one of them. */
public final class GroupScreen {
    private GroupScreen() {}

    /** For each output of the model, the best group that raises it and the best that lowers it. */
    public static List<Construct> of(Sequence sequence, Round round) {
        CodedRows rows = sequence.rows();
        double[][] shares = new double[rows.size() + 1][rows.codes().length];
        for (int row = 0; row < rows.codes().length; row++) {
            double each = 1.0 / rows.codes()[row].length;
            for (byte code : rows.codes()[row]) {
                shares[code][row] += each;
            }
        }
        Map<Term, Construct> groups = new LinkedHashMap<>();
        for (Residual residual : Residual.of(rows, round, round.fit())) {
            IntStream.of(1, -1)
                    .mapToObj(sign -> grown(residual, shares, sign))
                    .flatMap(Optional::stream)
                    .filter(group -> !round.survey().uses(group.term()) && residual.admits(group.term()))
                    .forEach(group -> groups.putIfAbsent(group.term(), group));
        }
        return List.copyOf(groups.values());
    }

    /** Adds the letter that helps most, until half of them are in; and keeps the set with the most assurance. */
    private static Optional<Construct> grown(Residual residual, double[][] shares, int sign) {
        CodedRows rows = residual.rows();
        List<Construct> groups = new ArrayList<>();
        double[] sum = new double[rows.codes().length];
        for (long set = 0; Long.bitCount(set) < rows.size() / 2; ) {
            int best = 0;
            double most = Double.NEGATIVE_INFINITY;
            for (int code = 0; code < rows.size(); code++) {
                double gain = ((set >> code) & 1) != 0
                        ? most
                        : sign * residual.signedGain(Vectors.plus(sum, 1, shares[code]));
                best = gain > most ? code : best;
                most = Math.max(most, gain);
            }
            set |= 1L << best;
            sum = Vectors.plus(sum, 1, shares[best]);
            groups.add(new Construct(
                    "letter group",
                    WeightTable.share(rows.column(), rows.letters(set)),
                    rows.cost(set) + 2,
                    most,
                    false));
        }
        return groups.stream().max(Comparator.comparingDouble(group -> group.gain() - group.cost()));
    }
}
