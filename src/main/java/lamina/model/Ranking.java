package lamina.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Keeps the probabilities that the area under the ROC curve needs: four bytes for each row and class, and any weights. */
final class Ranking {
    private final List<Scores> members = new ArrayList<>();
    private final List<Scores> others = new ArrayList<>();

    /** With two classes, the second's curve is the first's. */
    Ranking(int classes) {
        for (int label = 0; label < (classes == 2 ? 1 : classes); label++) {
            members.add(new Scores());
            others.add(new Scores());
        }
    }

    void add(double[] probabilities, int truth, double weight) {
        if (truth < 0) {
            return;
        }
        for (int label = 0; label < members.size(); label++) {
            // As odds, probabilities near 1 stay apart in a float.
            double rest = members.size() == 1 ? probabilities[1] : 1 - probabilities[label];
            (label == truth ? members : others).get(label).add((float) Math.log(probabilities[label] / rest), weight);
        }
    }

    double auc() {
        return IntStream.range(0, members.size())
                .filter(label -> members.get(label).size > 0 && others.get(label).size > 0)
                .mapToDouble(label -> auc(members.get(label), others.get(label)))
                .average()
                .orElse(Double.NaN);
    }

    /** The weighted share of pairs in the right order, where a tie counts half. */
    private static double auc(Scores high, Scores low) {
        float[] sorted = Arrays.copyOf(low.scores, low.size);
        Arrays.sort(sorted);
        // A search finds the same place for equal scores, so all their weight gathers there.
        double[] below = new double[low.size + 1];
        for (int at = 0; at < low.size; at++) {
            below[Arrays.binarySearch(sorted, low.scores[at]) + 1] += low.weight(at);
        }
        for (int at = 0; at < low.size; at++) {
            below[at + 1] += below[at];
        }
        double right = 0;
        double all = 0;
        for (int at = 0; at < high.size; at++) {
            int found = Arrays.binarySearch(sorted, high.scores[at]);
            right += high.weight(at) * (found < 0 ? below[-found - 1] : (below[found] + below[found + 1]) / 2);
            all += high.weight(at) * below[low.size];
        }
        return right / all;
    }

    private static final class Scores {
        private float[] scores = new float[16];

        /** The weights that are not 1, with 0 or nothing in the other places. */
        private double[] weights = {};

        private int size;

        void add(float score, double weight) {
            if (size == scores.length) {
                scores = Arrays.copyOf(scores, size + size / 4);
            }
            if (weight != 1) {
                weights = size < weights.length ? weights : Arrays.copyOf(weights, scores.length);
                weights[size] = weight;
            }
            scores[size++] = score;
        }

        double weight(int at) {
            return at < weights.length && weights[at] > 0 ? weights[at] : 1;
        }
    }
}
