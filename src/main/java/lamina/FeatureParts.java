package lamina;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.sums.Vectors;
import lamina.model.Evaluator;
import lamina.model.Model;
import lamina.table.Table;

/** What each of a model's features adds at some rows, in a form that can be compared with another model's. */
final class FeatureParts {
    /** Two parts with this correlation share half of their variance. */
    private static final double ALIKE = 0.7;

    /** For each feature, the places among the table's columns of those that it reads. */
    private final List<BitSet> columns;

    /** For each feature, a number for each row and class, with a mean of 0 along both and a length of 1. */
    private final double[][] parts;

    /** The sum of the features on each set of columns that several have, of length 1 likewise. */
    private final Map<BitSet, double[]> sums = new HashMap<>();

    /**
     * Of a model without corrections.
     *
     * @param classes those of the whole table, of which a fold may lack some; none for a number
     */
    FeatureParts(Model model, Table rows, List<String> classes) {
        int width = Math.max(1, classes.size());
        int outputs = model.target().outputs();
        int[] places =
                model.target().classes().stream().mapToInt(classes::indexOf).toArray();
        double[][] byRow = Evaluator.of(model).parts(rows);
        Map<String, Integer> positions = new HashMap<>();
        rows.names().forEach(name -> positions.put(name, positions.size()));
        columns = model.effects().stream()
                .map(effect -> effect.feature().columns().stream()
                        .mapToInt(name -> positions.getOrDefault(name, positions.size()))
                        .collect(BitSet::new, BitSet::set, BitSet::or))
                .toList();
        parts = new double[columns.size()][];
        for (int feature = 0; feature < parts.length; feature++) {
            double[] own = new double[byRow.length * width];
            for (int row = 0; row < byRow.length; row++) {
                double mean = 0;
                for (int k = 0; k < outputs; k++) {
                    double part = byRow[row][feature * outputs + k];
                    own[row * width + (classes.isEmpty() ? 0 : places[places.length - outputs + k])] = part;
                    mean += part / width;
                }
                for (int place : places) {
                    own[row * width + place] -= mean;
                }
            }
            parts[feature] = Vectors.centred(own, width);
            if (Collections.frequency(columns, columns.get(feature)) > 1) {
                sums.merge(columns.get(feature), parts[feature], (one, other) -> Vectors.plus(one, 1, other));
            }
            parts[feature] = unit(parts[feature]);
        }
        sums.replaceAll((read, sum) -> unit(sum));
    }

    int size() {
        return parts.length;
    }

    /**
     * Whether another model has this feature too: one on much the same columns that moves the rows in much the same way.
     * Features on the very same columns also count as their sum, since searches divide one effect in different ways.
     */
    boolean foundIn(int feature, FeatureParts other) {
        return IntStream.range(0, other.size())
                .filter(at -> overlap(columns.get(feature), other.columns.get(at)) >= 0.5)
                .boxed()
                .flatMap(other::forms)
                .anyMatch(theirs -> forms(feature).anyMatch(ours -> Vectors.dot(ours, theirs) >= ALIKE));
    }

    /**
     * For each of these features, how much of another model's feature it stands for: nearly all goes to the one that
     * is most like it, in its columns and its parts. All are 0 if none is anything like it.
     */
    double[] portions(FeatureParts other, int feature) {
        double[] portions = new double[size()];
        for (int at = 0; at < portions.length; at++) {
            double overlap = overlap(columns.get(at), other.columns.get(feature));
            portions[at] =
                    overlap == 0 ? 0 : overlap * Math.pow(Math.max(0, Vectors.dot(parts[at], other.parts[feature])), 4);
        }
        double total = Arrays.stream(portions).sum();
        return total > 0 ? Vectors.times(1 / total, portions) : portions;
    }

    private Stream<double[]> forms(int feature) {
        return Stream.concat(Stream.of(parts[feature]), Stream.ofNullable(sums.get(columns.get(feature))));
    }

    private static double overlap(BitSet one, BitSet other) {
        BitSet shared = (BitSet) one.clone();
        shared.and(other);
        int both = shared.cardinality();
        return both / (double) Math.max(1, one.cardinality() + other.cardinality() - both);
    }

    /** The dot product of two such is their correlation. */
    private static double[] unit(double[] values) {
        double length = Math.sqrt(Vectors.dot(values, values));
        return length > 0 && Double.isFinite(length) ? Vectors.times(1 / length, values) : new double[values.length];
    }
}
