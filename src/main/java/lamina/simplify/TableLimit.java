package lamina.simplify;

import java.util.Arrays;
import java.util.List;
import lamina.fit.Block;
import lamina.select.Accepted;
import lamina.select.Evaluation;

/**
 * What the expert asks of every table. A curve's knots count as its regions, and a row counts for its nearest knot.
 *
 * @param regions the most that it may have
 * @param rows the fewest training rows in each
 */
public record TableLimit(double regions, double rows) {
    public static TableLimit ofRegions(double most) {
        return new TableLimit(most, 0);
    }

    public static TableLimit ofRows(double least) {
        return new TableLimit(Double.POSITIVE_INFINITY, least);
    }

    /** The nearest form of a feature that is within it; nothing if the feature is so already. A curve over a few whole numbers becomes a table. */
    public List<Simpler> imposed(Accepted feature, Evaluation evaluation) {
        return Simpler.block(feature, evaluation).filter(block -> broken(block, evaluation)).stream()
                .map(block -> block.proposal().feature().curve() == null
                        ? RegionJoins.within(this, feature, evaluation, block)
                        : Steps.table(block, evaluation)
                                .map(steps -> RegionJoins.within(this, feature, evaluation, steps))
                                .orElseGet(() -> FewerKnots.within(this, feature, evaluation, block)))
                .toList();
    }

    boolean broken(Block block, Evaluation evaluation) {
        return block.design().regions() > regions || leastRows(block, evaluation) < rows;
    }

    static long leastRows(Block block, Evaluation evaluation) {
        long[] support = block.design().support(evaluation.study().variables().counts());
        return Arrays.stream(support, 0, block.design().regions()).min().orElse(0);
    }
}
