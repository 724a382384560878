package lamina.batch.rows;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import lamina.fit.sums.Design;
import lamina.fit.sums.SingleDesign;
import lamina.fit.sums.Vectors;
import org.jspecify.annotations.Nullable;

/** A model as the passes need it: the base, and utilities for some of the coded designs, in the units of the loss. */
public record BatchScores(BatchLoss loss, double[] base, List<Summand> summands) implements Serializable {
    /**
     * One feature.
     *
     * @param coded its place among a batch's designs
     * @param texts if that design is a column's, the texts that are this feature's regions; else null
     * @param free whether the fit may move it
     */
    public record Summand(int coded, int @Nullable [] texts, double[] utilities, boolean free) implements Serializable {
        Design design(CodedBatch batch) {
            Design design = batch.designs().get(coded);
            if (texts == null) {
                return design;
            }
            int[] regionOfText = new int[design.regions() + 1];
            Arrays.fill(regionOfText, texts.length);
            for (int region = 0; region < texts.length; region++) {
                regionOfText[texts[region]] = region;
            }
            short[] codes = ((SingleDesign) design).regionOfRow();
            return SingleDesign.of(
                    (first, length, into) -> Arrays.setAll(into, row -> regionOfText[codes[row]]),
                    codes.length,
                    texts.length);
        }
    }

    List<Design> designs(CodedBatch batch) {
        return summands.stream().map(summand -> summand.design(batch)).toList();
    }

    /** Per row and output. */
    double[] of(List<Design> designs, int rows) {
        double[] scores = Vectors.repeat(base, rows);
        for (int at = 0; at < designs.size(); at++) {
            designs.get(at).addTo(scores, summands.get(at).utilities, base.length);
        }
        return scores;
    }

    /** The base and then the free utilities, end to end. */
    public double[] free() {
        return Stream.concat(
                        Stream.of(base), summands.stream().filter(Summand::free).map(Summand::utilities))
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }

    /** With other numbers in the place of {@link #free}. */
    public BatchScores with(double[] free) {
        List<Summand> moved = new ArrayList<>();
        int from = base.length;
        for (Summand summand : summands) {
            int to = from + (summand.free ? summand.utilities.length : 0);
            moved.add(
                    summand.free
                            ? new Summand(summand.coded, summand.texts, Arrays.copyOfRange(free, from, to), true)
                            : summand);
            from = to;
        }
        return new BatchScores(loss, Arrays.copyOf(free, base.length), moved);
    }
}
