package lamina.batch.rows;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import lamina.fit.loss.RowWeights;

/** As much of all rows' weights as {@link RowWeights} needs to trim them: the heaviest few, and the sum of the rest. */
public final class HeaviestRows implements Serializable {
    private static final long serialVersionUID = 1;

    private record Heavy(double weight, double count) implements Serializable {}

    private final List<Heavy> heaviest = new ArrayList<>();
    private double lightest = Double.POSITIVE_INFINITY;
    private double restWeight;
    private double restCount;

    void add(double weight, double count) {
        lightest = Math.min(lightest, weight);
        if (heaviest.size() == RowWeights.FEW_ROWS && weight <= heaviest.get(0).weight) {
            restWeight += weight * count;
            restCount += count;
            return;
        }
        heaviest.add(new Heavy(weight, count));
        heaviest.sort(Comparator.comparingDouble(Heavy::weight));
        if (heaviest.size() > RowWeights.FEW_ROWS) {
            Heavy passed = heaviest.remove(0);
            add(passed.weight, passed.count);
        }
    }

    void merge(HeaviestRows other) {
        other.heaviest.forEach(row -> add(row.weight, row.count));
        lightest = Math.min(lightest, other.lightest);
        restWeight += other.restWeight;
        restCount += other.restCount;
    }

    public boolean even() {
        return lightest == heaviest.get(heaviest.size() - 1).weight;
    }

    /** What a weight is multiplied by, and the most that it then counts for. */
    public record Trim(double factor, double most) implements Serializable {}

    public Trim trim() {
        List<Heavy> rows = new ArrayList<>(heaviest);
        if (restCount > 0) {
            rows.add(0, new Heavy(restWeight / restCount, restCount));
        }
        double[] trimmed = RowWeights.trimmed(
                rows.stream().mapToDouble(Heavy::weight).toArray(),
                rows.stream().mapToDouble(Heavy::count).toArray());
        return even()
                ? new Trim(Double.POSITIVE_INFINITY, 1)
                : new Trim(trimmed[0] / rows.get(0).weight, trimmed[trimmed.length - 1]);
    }
}
