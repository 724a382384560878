package lamina;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.model.Estimate;
import lamina.model.Evaluator;
import lamina.model.Model;
import lamina.model.Prediction;
import lamina.model.Target;
import lamina.table.Examples;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/**
 * The parts that are held out to estimate accuracy. The rows are dealt into five folds by group, class by class, and as many folds are
 * used as it takes to score enough rows: all five for a small table, and one for a large one.
 */
final class Folds {
    private static final int FOLDS = 5;
    private static final int ENOUGH_ROWS = 800;
    private static final int FEWEST_ROWS = 10;

    /** A held-out row, with the model's error and that of the usual answer. */
    record Scored(double weight, double error, double guessed, int group) {}

    private final Examples examples;
    private final int[] foldOfRow;
    private final int count;
    private final int dealt;

    private Folds(Examples examples, int[] foldOfRow, int count, int dealt) {
        this.examples = examples;
        this.foldOfRow = foldOfRow;
        this.count = count;
        this.dealt = dealt;
    }

    static Folds none(Examples examples) {
        return new Folds(examples, new int[0], 0, 0);
    }

    static Folds of(Examples examples, long seed) {
        int[] names = Arrays.stream(examples.groups()).sorted().distinct().toArray();
        if (examples.rows() < FEWEST_ROWS || names.length < 2) {
            return none(examples);
        }
        int[] groupOfRow = Arrays.stream(examples.groups())
                .map(group -> Arrays.binarySearch(names, group))
                .toArray();
        int[] groupSizes = new int[names.length];
        Arrays.stream(groupOfRow).forEach(group -> groupSizes[group]++);
        List<Integer> order = IntStream.range(0, names.length).boxed().collect(Collectors.toList());
        Collections.shuffle(order, new Random(seed));
        if (examples.target() instanceof TextColumn classes) {
            int[] classOfGroup = new int[names.length];
            IntStream.range(0, groupOfRow.length).forEach(row -> classOfGroup[groupOfRow[row]] = classes.codes()[row]);
            order.sort(Comparator.comparingInt(group -> classOfGroup[group]));
        }
        int[] sizes = new int[Math.min(FOLDS, names.length)];
        int[] foldOfGroup = new int[names.length];
        for (int group : order) {
            for (int fold = 1; fold < sizes.length; fold++) {
                foldOfGroup[group] = sizes[fold] < sizes[foldOfGroup[group]] ? fold : foldOfGroup[group];
            }
            sizes[foldOfGroup[group]] += groupSizes[group];
        }
        int count = 0;
        for (int scored = 0; count < sizes.length && scored < ENOUGH_ROWS; count++) {
            scored += sizes[count];
        }
        return new Folds(
                examples,
                Arrays.stream(groupOfRow).map(group -> foldOfGroup[group]).toArray(),
                count,
                sizes.length);
    }

    int count() {
        return count;
    }

    Examples training(int fold) {
        return examples.select(IntStream.range(0, foldOfRow.length)
                .filter(row -> foldOfRow[row] != fold)
                .toArray());
    }

    /** From the scored rows of all folds that are used. */
    @Nullable
    Estimate estimate(List<Scored> scored) {
        if (count == 0) {
            return null;
        }
        double weight = scored.stream().mapToDouble(Scored::weight).sum();
        double error =
                scored.stream().mapToDouble(row -> row.weight * row.error).sum() / weight;
        double guessed =
                scored.stream().mapToDouble(row -> row.weight * row.guessed).sum() / weight;
        boolean numeric = examples.target() instanceof NumberColumn;
        if (numeric && guessed == 0) {
            return null;
        }
        double scale = numeric ? guessed : 1;
        Map<Integer, Double> byGroup = scored.stream()
                .collect(Collectors.groupingBy(
                        Scored::group,
                        TreeMap::new,
                        Collectors.summingDouble(row -> row.weight
                                * (row.error - (numeric ? error / guessed * row.guessed : error))
                                / weight)));
        double spread = Math.sqrt(
                byGroup.values().stream().mapToDouble(gap -> gap * gap).sum());
        String method = count == dealt
                ? count + "-fold cross-validation of the whole search"
                : "repeating the whole search without " + (count == 1 ? "a fifth" : "each of " + count + " fifths")
                        + " of the rows, and scoring those " + scored.size() + " rows";
        return new Estimate(1 - error / scale, spread / scale, 1 - guessed / scale, method);
    }

    /** Scores a fold by the model that was learned without it. */
    List<Scored> score(int fold, Model model) {
        Examples held = examples.select(IntStream.range(0, foldOfRow.length)
                .filter(row -> foldOfRow[row] == fold)
                .toArray());
        List<Scored> scored = new ArrayList<>();
        Target target = model.target();
        double[][] outputs = Evaluator.of(model).outputs(held.inputs());
        int usual = target.baseline().indexOf(Collections.max(target.baseline()));
        for (int row = 0; row < held.rows(); row++) {
            Object truth = held.target().value(row);
            double error;
            double guessed;
            if (truth instanceof Double number) {
                error = Math.pow(outputs[row][0] - number, 2);
                guessed = Math.pow(target.baseline().get(0) - number, 2);
            } else {
                guessed = target.classes().get(usual).equals(truth) ? 0 : 1;
                error = target.classes().size() < 2
                        ? guessed
                        : Prediction.of(target, outputs[row]).label().equals(truth) ? 0 : 1;
            }
            scored.add(new Scored(held.weights()[row], error, guessed, held.groups()[row]));
        }
        return scored;
    }
}
