package lamina.update;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.FittedUtilities;
import lamina.fit.Guidance;
import lamina.fit.Restriction;
import lamina.fit.bins.Variables;
import lamina.fit.sums.Design;
import lamina.fit.sums.SingleDesign;
import lamina.fit.sums.Vectors;
import lamina.model.Feature;
import lamina.model.Utility;

/**
 * A feature, or the base, with all that is kept of the rows that it was fitted to, laid over new rows. Numbers are in
 * the target's units, one per region and output.
 *
 * @param rows for each region
 */
record PriorFeature(Feature feature, Design design, double[] values, double[] precisions, long[] rows) {
    static PriorFeature of(Feature feature, List<Utility> utilities, Variables variables) {
        return new PriorFeature(
                feature,
                feature.members().isEmpty()
                        ? new SingleDesign(new short[variables.rows()], 1)
                        : Design.of(feature, variables),
                Vectors.of(utilities, Utility::values),
                Vectors.of(utilities, Utility::precisions),
                utilities.stream().mapToLong(Utility::rows).toArray());
    }

    int outputs() {
        return values.length / rows.length;
    }

    /** Moved, and then brought within the expert's constraints. */
    PriorFeature moved(double[] move, Guidance guidance) {
        Restriction restriction =
                feature.members().isEmpty() ? guidance.baseRestriction() : guidance.restriction(feature);
        double[] moved = Vectors.plus(values, 1, move);
        return new PriorFeature(
                feature,
                design,
                restriction == null ? moved : restriction.project(moved, precisions),
                precisions,
                rows);
    }

    /** With its precisions multiplied by {@code factor}, and then the new rows counted, which add their curvature. */
    PriorFeature counting(double factor, double[] curvature, double[] counts) {
        long[] support = design.support(counts);
        long[] all = IntStream.range(0, rows.length)
                .mapToLong(region -> rows[region] + support[region])
                .toArray();
        return new PriorFeature(feature, design, values, Vectors.plus(curvature, factor, precisions), all);
    }

    /** How many times as many rows it was fitted to as there are new ones. */
    double rowRatio(double[] counts) {
        return Arrays.stream(rows).sum()
                / (1.0 + Arrays.stream(design.support(counts), 0, rows.length).sum());
    }

    /** What it adds to each new row, less the mean of that. */
    double[] variation(int count) {
        double[] scores = new double[count * outputs()];
        design.addTo(scores, values, outputs());
        return Vectors.centred(scores, outputs());
    }

    List<Utility> utilities() {
        return FittedUtilities.list(values, precisions, rows);
    }
}
