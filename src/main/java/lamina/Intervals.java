package lamina;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.loss.Errors;
import lamina.model.Evaluator;
import lamina.model.Model;
import lamina.model.provenance.ErrorQuantiles;
import lamina.model.provenance.ErrorQuantiles.Band;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import org.jspecify.annotations.Nullable;

/** Measures the quantiles of a numeric model's errors, from which {@code predict --interval} works. */
final class Intervals {
    private static final int ROWS_A_BAND = 250;
    private static final int MOST_BANDS = 5;
    private static final int MOST_ROWS = 20_000;
    private static final MathContext DIGITS = new MathContext(4);

    /** A prediction for so many equal rows. */
    record Miss(double prediction, double truth, double rows) {}

    private record Scaled(double prediction, double error, double rows) {}

    private Intervals() {}

    /** A model's predictions of an even sample of some rows; none for classes. */
    static List<Miss> misses(Model model, Examples all) {
        int count = model.target().numeric() ? Math.min(all.rows(), MOST_ROWS) : 0;
        if (count == 0) {
            return List.of();
        }
        Examples sample = all.select(IntStream.range(0, count)
                .map(i -> (int) ((long) i * all.rows() / count))
                .toArray());
        double[][] outputs = Evaluator.of(model).outputs(sample.inputs());
        double[] targets = ((NumberColumn) sample.target()).numbers();
        return IntStream.range(0, count)
                .filter(row -> !model.provenance().mistyped().contains(targets[row]))
                .mapToObj(row -> new Miss(outputs[row][0], targets[row], sample.counts()[row]))
                .toList();
    }

    /** From held-out rows; if there are none, from the training rows. Nothing for classes. */
    static @Nullable ErrorQuantiles learned(Model model, Examples examples, List<Miss> held) {
        if (!(examples.target() instanceof NumberColumn target)) {
            return null;
        }
        double power = Errors.named(
                        model.provenance().settings().getOrDefault("loss", "squared"),
                        target.numbers(),
                        target.numbers())
                .power();
        List<Scaled> errors = held.isEmpty() ? inflated(model, examples, power) : scaled(held, power, 1);
        int bands = Math.max(1, Math.min(MOST_BANDS, errors.size() / ROWS_A_BAND));
        return errors.isEmpty()
                ? null
                : new ErrorQuantiles(
                        power,
                        whole(target),
                        IntStream.range(0, bands)
                                .mapToObj(band -> errors.subList(
                                        errors.size() * band / bands, errors.size() * (band + 1) / bands))
                                .map(own -> band(own.get(own.size() / 2).prediction, own.size(), own))
                                .toList());
    }

    /** The earlier rows' errors and the batch's, each counting by its share of all rows. */
    static @Nullable ErrorQuantiles updated(Model earlier, Model model, Examples batch) {
        ErrorQuantiles known = earlier.provenance().errors();
        if (known == null) {
            return learned(model, batch, List.of());
        }
        List<Scaled> errors = inflated(model, batch, known.power());
        double each = earlier.provenance().rows()
                / (double) batch.total()
                * errors.stream().mapToDouble(Scaled::rows).sum()
                / known.bands().stream().mapToLong(Band::rows).sum();
        List<Band> bands = new ArrayList<>();
        for (Band band : known.bands()) {
            List<Scaled> own = errors.stream()
                    .filter(error -> nearest(known, error.prediction).equals(band))
                    .toList();
            int count = (int) Math.min(MOST_ROWS, band.rows());
            Stream<Scaled> recalled = IntStream.rangeClosed(1, count)
                    .mapToObj(rank -> new Scaled(
                            band.prediction(), band.quantile(rank / (count + 1.0)), each * band.rows() / count));
            bands.add(
                    own.isEmpty()
                            ? band
                            : band(
                                    band.prediction(),
                                    band.rows() + own.size(),
                                    Stream.concat(recalled, own.stream()).toList()));
        }
        return new ErrorQuantiles(known.power(), known.whole() && whole((NumberColumn) batch.target()), bands);
    }

    private static Band nearest(ErrorQuantiles known, double prediction) {
        return known.bands().stream()
                .min(Comparator.comparingDouble(band -> Math.abs(band.prediction() - prediction)))
                .orElseThrow();
    }

    private static boolean whole(NumberColumn target) {
        return Arrays.stream(target.numbers()).allMatch(number -> number == Math.rint(number));
    }

    /** The errors on rows that the model was fitted to, made as large as Akaike's final prediction error expects new ones to be. */
    private static List<Scaled> inflated(Model model, Examples fitted, double power) {
        double rows = model.provenance().rows();
        double free = Math.min(model.parameters(), rows / 2);
        return scaled(misses(model, fitted), power, Math.sqrt((rows + free) / (rows - free)));
    }

    /** In the order of their predictions. */
    private static List<Scaled> scaled(List<Miss> misses, double power, double times) {
        return misses.stream()
                .map(miss -> new Scaled(
                        miss.prediction,
                        times * (miss.truth - miss.prediction) / ErrorQuantiles.scale(miss.prediction, power),
                        miss.rows))
                .filter(miss -> Double.isFinite(miss.error))
                .sorted(Comparator.comparingDouble(Scaled::prediction))
                .toList();
    }

    /** A new error is as likely to fall between any two neighbours as beyond either end, where the tail is taken to be exponential. */
    private static Band band(double prediction, long rows, List<Scaled> errors) {
        List<Scaled> sorted = errors.stream()
                .sorted(Comparator.comparingDouble(Scaled::error))
                .toList();
        List<Double> values = sorted.stream().map(Scaled::error).toList();
        int count = values.size();
        double total = sorted.stream().mapToDouble(Scaled::rows).sum();
        List<Double> levels = new ArrayList<>();
        double below = 0;
        for (Scaled error : sorted) {
            levels.add((count * (below + error.rows / 2) / total + 0.5) / (count + 1));
            below += error.rows;
        }
        int tail = Math.min(count, Math.max(4, count / 10));
        double lower = values.get(tail - 1) - mean(values.subList(0, tail));
        double upper = mean(values.subList(count - tail, count)) - values.get(count - tail);
        return new Band(
                prediction,
                rows,
                ErrorQuantiles.LEVELS.stream()
                        .map(level -> ErrorQuantiles.interpolated(levels, values, level)
                                - lower * Math.max(0, StrictMath.log(levels.get(0) / level))
                                + upper * Math.max(0, StrictMath.log((1 - levels.get(count - 1)) / (1 - level))))
                        .map(error -> new BigDecimal(error, DIGITS).doubleValue())
                        .sorted()
                        .toList());
    }

    private static double mean(List<Double> numbers) {
        return numbers.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
    }
}
