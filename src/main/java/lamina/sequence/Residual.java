package lamina.sequence;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.Fit;
import lamina.fit.Study;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Vectors;
import lamina.model.Term;
import lamina.select.Round;

/** What a fit leaves unexplained in one output, at the coded rows. */
final class Residual {
    private final CodedRows rows;
    private final Round round;
    private final Fit fit;
    private final int output;
    private final double[] gradient;
    private final double[] curvature;
    private final double totalCurvature;
    private final double ridge;

    private Residual(CodedRows rows, Round round, Fit fit, Evidence evidence, int output) {
        this.rows = rows;
        this.round = round;
        this.fit = fit;
        this.output = output;
        gradient = Vectors.output(evidence.gradient(), output, evidence.outputs());
        curvature = Vectors.output(evidence.curvature(), output, evidence.outputs());
        // A row that is predicted wrongly and with confidence has next to no curvature, and would seem to prove any
        // word.
        Arrays.setAll(curvature, row -> (curvature[row] + gradient[row] * gradient[row]) / 2);
        totalCurvature = Arrays.stream(curvature).sum() + Double.MIN_NORMAL;
        double step = Arrays.stream(gradient).sum() / totalCurvature;
        Arrays.setAll(gradient, row -> gradient[row] - step * curvature[row]);
        ridge = round.survey().ridge();
    }

    /** One for each output. */
    static List<Residual> of(CodedRows rows, Round round, Fit fit) {
        Evidence evidence = fit.evidence().select(rows.rows());
        return IntStream.range(0, rows.rows().length == 0 || rows.size() < 2 ? 0 : evidence.outputs())
                .mapToObj(output -> new Residual(rows, round, fit, evidence, output))
                .toList();
    }

    /** The same for a round's features; while it has none, for the shares and other primitives, lest a motif stand in for them. */
    static List<Residual> beyondShares(CodedRows rows, Round round) {
        return of(
                rows,
                round,
                round.fit().blocks().isEmpty() ? round.survey().study().additive() : round.fit());
    }

    CodedRows rows() {
        return rows;
    }

    Study study() {
        return round.survey().study();
    }

    Fit fit() {
        return fit;
    }

    int output() {
        return output;
    }

    /** Per coded row, centred. */
    double[] gradient() {
        return gradient;
    }

    double[] curvature() {
        return curvature;
    }

    /** The log marginal likelihood that rows with these sums gain from a utility of their own. */
    double gain(double slope, double weight) {
        double own = own(weight);
        return (slope * slope / (own + ridge) - Math.log1p(own / ridge)) / 2;
    }

    /** At least the {@link #gain}, and quicker. */
    double mostGain(double slope, double weight) {
        return slope * slope / (own(weight) + ridge) / 2;
    }

    private double own(double weight) {
        return Math.max(0, weight * (1 - weight / totalCurvature));
    }

    /** What a straight line over these values would gain: negative if it falls. */
    double signedGain(double[] values) {
        double mean = Vectors.dot(curvature, values) / totalCurvature;
        double variance = Double.MIN_NORMAL;
        for (int row = 0; row < values.length; row++) {
            variance += curvature[row] * (values[row] - mean) * (values[row] - mean);
        }
        double slope = Vectors.dot(gradient, values);
        return variance < 1e-12 ? 0 : slope * Math.abs(slope) / variance / 2;
    }

    /** Whether the expert's knowledge lets a feature read this term. */
    boolean admits(Term term) {
        return study().guidance().computes(term);
    }
}
