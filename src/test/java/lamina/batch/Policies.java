package lamina.batch;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;

/** Generated policies. The risk rises with the age and in the city; in the rare branch it is far higher. */
public record Policies(List<Column> inputs, double[] risk, Random random) {
    public static final String RARE = "b-rare";
    public static final double RARE_EFFECT = 1.5;

    /** @param rare how many rows the rare branch has */
    public static Policies of(int rows, int rare, long seed) {
        Random random = new Random(seed);
        double[] age = random.doubles(rows)
                .map(u -> u < 0.02 ? Double.NaN : 20 + 60 * u)
                .toArray();
        double[] years = random.doubles(rows, 0.2, 2).toArray();
        List<String> area = random.ints(rows, 0, 3)
                .mapToObj(List.of("city", "town", "land")::get)
                .toList();
        List<String> branch = IntStream.range(0, rows)
                .mapToObj(row -> row < rare ? RARE : "b" + random.nextInt(24))
                .toList();
        double[] risk = new double[rows];
        Arrays.setAll(
                risk,
                row -> (Double.isNaN(age[row]) ? 0 : (age[row] - 50) / 20)
                        + (area.get(row).equals("city") ? 1 : 0)
                        + (row < rare ? RARE_EFFECT : 0));
        return new Policies(
                List.of(
                        new NumberColumn("age", age),
                        TextColumn.of("area", area),
                        TextColumn.of("branch", branch),
                        new NumberColumn("years", years)),
                risk,
                random);
    }

    public Examples classes(double base) {
        return labelled(row -> random.nextDouble() < 1 / (1 + Math.exp(-base - risk[row])) ? "yes" : "no");
    }

    public Examples grades() {
        return labelled(row -> List.of("a", "b", "c")
                .get((int) Math.max(0, Math.min(2, risk[row] + 1 + 1.5 * random.nextGaussian()))));
    }

    private Examples labelled(IntFunction<String> label) {
        return Examples.of(
                inputs,
                TextColumn.of(
                        "claim", IntStream.range(0, risk.length).mapToObj(label).toList()));
    }

    public Examples amounts(IntToDoubleFunction amount) {
        return Examples.of(
                inputs,
                new NumberColumn(
                        "claim",
                        IntStream.range(0, risk.length).mapToDouble(amount).toArray()));
    }

    /** Counts at the rate exp(risk) for each year. */
    public Examples claims() {
        double[] years = ((NumberColumn) inputs.get(3)).numbers();
        return amounts(row -> {
            int count = -1;
            for (double waited = 0; waited < years[row] * Math.exp(risk[row]); waited += random.nextExponential()) {
                count++;
            }
            return count;
        });
    }
}
