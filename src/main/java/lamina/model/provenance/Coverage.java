package lamina.model.provenance;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.table.Column;
import lamina.table.NumberColumn;
import lamina.table.SequenceColumn;
import lamina.table.TextColumn;

/**
 * Where the training rows lay along one column. It names no value of fewer than five rows, and its numbers are rounded.
 *
 * @param deciles of a number, from the least value to the greatest; none for a text
 * @param shares of the rows with each text; none for a number
 * @param whole whether it is a number that never had a fraction
 */
public record Coverage(List<Double> deciles, Map<String, Double> shares, boolean whole) {
    private static final int STEPS = 10;
    private static final int MOST_TEXTS = 32;
    private static final int LEAST_ROWS = 5;
    private static final int SAMPLE = 20_000;

    /** Nothing for a column that is empty, has many texts, or is a sequence. */
    public static Optional<Coverage> of(Column column) {
        if (column instanceof SequenceColumn) {
            return Optional.empty();
        } else if (column instanceof TextColumn text) {
            long[] rows = new long[text.values().size()];
            Arrays.stream(text.codes())
                    .filter(code -> code != TextColumn.MISSING)
                    .forEach(code -> rows[code]++);
            Map<String, Double> sizes = new TreeMap<>();
            IntStream.range(0, rows.length)
                    .forEach(code -> sizes.put(text.values().get(code), (double) rows[code]));
            return ofTexts(sizes, text.size());
        }
        double[] numbers = Arrays.stream(((NumberColumn) column).numbers())
                .filter(Double::isFinite)
                .toArray();
        if (numbers.length == 0) {
            return Optional.empty();
        }
        int size = Math.min(SAMPLE, numbers.length);
        double[] sample = IntStream.range(0, size)
                .mapToDouble(i -> numbers[(int) ((long) i * numbers.length / size)])
                .sorted()
                .toArray();
        DoubleSummaryStatistics all = Arrays.stream(numbers).summaryStatistics();
        return Optional.of(numbers(
                Arrays.stream(numbers).allMatch(number -> number == Math.rint(number)),
                step -> step == 0 ? all.getMin() : step == STEPS ? all.getMax() : sample[step * size / STEPS]));
    }

    /** The same for a column of texts, given the rows of each and of the table. */
    public static Optional<Coverage> ofTexts(Map<String, Double> rows, double total) {
        Map<String, Double> shares = new TreeMap<>(rows);
        shares.values().removeIf(own -> own < LEAST_ROWS);
        shares.replaceAll((text, own) -> rounded(own / total));
        return shares.isEmpty() || rows.size() > MOST_TEXTS
                ? Optional.empty()
                : Optional.of(new Coverage(List.of(), shares, false));
    }

    /** Rounded to about a thousandth of the range, and the ends outwards. */
    private static Coverage numbers(boolean whole, IntToDoubleFunction decile) {
        double range = decile.applyAsDouble(STEPS) - decile.applyAsDouble(0);
        int scale = range > 0 && Double.isFinite(range) ? 2 - (int) Math.floor(Math.log10(range)) : 6;
        return new Coverage(
                IntStream.rangeClosed(0, STEPS)
                        .mapToObj(step -> BigDecimal.valueOf(decile.applyAsDouble(step))
                                .setScale(scale, step == STEPS ? RoundingMode.CEILING : RoundingMode.FLOOR)
                                .doubleValue())
                        .toList(),
                Map.of(),
                whole);
    }

    private static double rounded(double share) {
        return new BigDecimal(share, new MathContext(3)).doubleValue();
    }

    public boolean numeric() {
        return !deciles.isEmpty();
    }

    public double least() {
        return deciles.get(0);
    }

    public double greatest() {
        return deciles.get(STEPS);
    }

    /** The share of the rows that certainly lay below a number. */
    public double below(double number) {
        return Math.max(0, deciles.stream().filter(decile -> decile < number).count() - 1) / (double) STEPS;
    }

    /** The share of the rows that certainly lay above a number. */
    public double above(double number) {
        return Math.max(0, deciles.stream().filter(decile -> decile > number).count() - 1) / (double) STEPS;
    }

    /** The coverage of these rows and later ones together, of which the later are this share. */
    public Coverage with(Coverage later, double share) {
        if (numeric() != later.numeric()) {
            return later;
        } else if (!numeric()) {
            Map<String, Double> both = new TreeMap<>();
            shares.forEach((text, own) -> both.put(text, (1 - share) * own));
            later.shares.forEach((text, own) -> both.merge(text, share * own, Double::sum));
            both.replaceAll((text, own) -> rounded(own));
            return new Coverage(List.of(), both, false);
        }
        double[] points = Stream.concat(deciles.stream(), later.deciles.stream())
                .mapToDouble(point -> point)
                .sorted()
                .toArray();
        return numbers(
                whole && later.whole,
                step -> step == 0
                        ? points[0]
                        : Arrays.stream(points)
                                .filter(point -> step < STEPS
                                        && (1 - share) * below(Math.nextUp(point))
                                                        + share * later.below(Math.nextUp(point))
                                                >= (step - 0.5) / STEPS)
                                .findFirst()
                                .orElse(points[points.length - 1]));
    }
}
