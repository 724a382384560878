package lamina.numeric;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.Fit;
import lamina.fit.Study;
import lamina.fit.loss.Errors;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Vectors;
import lamina.select.Evaluation;
import lamina.table.InputException;

/**
 * A first look at a numeric target under one loss: a shrunken table for each column, fitted together.
 *
 * @param start the search's first evaluation under that loss
 * @param length the nats a row that the tables and the targets take, if errors are normal with the variance that the loss gives them
 * @param squares the squared error at each row
 * @param efficiency how many times as many rows squared errors would need to be as sure of a mean as a robust loss is
 * @param skew how many standard errors the robust centre of the errors lies from their mean
 */
public record LossTrial(
        String name, Evaluation start, Fit fit, double length, double[] squares, double efficiency, double skew) {
    /** Of departing from squared errors, in nats. */
    private static final double NAMING_COST = 3;

    /** Nothing if the target is not numeric, or cannot have this loss. */
    public static List<LossTrial> of(String name, Evaluation evaluation) {
        Study plain = evaluation.study();
        if (!(plain.loss() instanceof NumberLoss numbers) || !Errors.suit(name, numbers.targets())) {
            return List.of();
        }
        double[] first = name.equals("robust")
                ? Vectors.times(
                        1 / numbers.unit(), numbers.residuals(plain.additive().scores()))
                : numbers.targets();
        NumberLoss loss = numbers.under(Errors.named(name, numbers.targets(), first));
        Study study = name.equals("squared") ? plain : plain.under(loss);
        Fit fit = study.additive();
        double[] means = loss.means(fit.scores());
        double[] residuals = loss.residuals(fit.scores());
        double[] weights = loss.weights();
        double total = Arrays.stream(weights).sum();
        double[] variances = Arrays.stream(means)
                .map(mean -> Math.pow(mean, loss.errors().power()))
                .toArray();
        double pearson = IntStream.range(0, means.length)
                .mapToDouble(row -> weights[row] * residuals[row] * residuals[row] / variances[row])
                .sum();
        double length = fit.codeLength()
                - fit.evidence().loss()
                + (total * Math.log(pearson / total + Double.MIN_NORMAL)
                                + Vectors.dot(
                                        weights,
                                        Arrays.stream(variances).map(Math::log).toArray()))
                        / 2;
        double knee = Errors.named("robust", loss.targets(), Vectors.times(1 / numbers.unit(), residuals))
                        .knee()
                * numbers.unit();
        double[] clipped = Arrays.stream(residuals)
                .map(error -> Math.max(-knee, Math.min(knee, error)))
                .toArray();
        double inside =
                Arrays.stream(residuals).filter(error -> Math.abs(error) < knee).count() / (double) residuals.length;
        double spread = Vectors.dot(residuals, residuals) + Double.MIN_NORMAL;
        double efficiency = spread * inside * inside / (Vectors.dot(clipped, clipped) + Double.MIN_NORMAL);
        double skew =
                Math.abs(Arrays.stream(residuals).sum() - Arrays.stream(clipped).sum() / inside) / Math.sqrt(spread);
        return List.of(new LossTrial(
                name,
                new Evaluation(study),
                fit,
                (length + (name.equals("squared") ? 0 : NAMING_COST)) / total,
                Vectors.product(Vectors.product(residuals, residuals), weights),
                efficiency,
                skew));
    }

    /** The start of the search under a loss that was asked for. */
    public static Evaluation asked(String name, Evaluation evaluation) {
        return of(name, evaluation).stream()
                .findFirst()
                .orElseThrow(() -> new InputException("--loss " + name + " needs a numeric target"
                        + (Errors.suit(name, new double[] {-1}) ? "" : " that is never negative")
                        + ". Leave the option out, or give --task regress."))
                .start;
    }

    /** How many standard errors its squared error lies above another's. */
    public double behind(LossTrial other) {
        double[] gaps = Vectors.plus(squares, -1, other.squares);
        return Arrays.stream(gaps).sum() / Math.sqrt(Vectors.dot(gaps, gaps) + Double.MIN_NORMAL);
    }
}
