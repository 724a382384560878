package lamina.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Keeps the probabilities that the area under the ROC curve needs: four bytes for each row and class. */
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

    void add(double[] probabilities, int truth) {
        if (truth < 0) {
            return;
        }
        for (int label = 0; label < members.size(); label++) {
            // As odds, probabilities near 1 stay apart in a float.
            double rest = members.size() == 1 ? probabilities[1] : 1 - probabilities[label];
            (label == truth ? members : others).get(label).add((float) Math.log(probabilities[label] / rest));
        }
    }

    double auc() {
        return IntStream.range(0, members.size())
                .filter(label -> members.get(label).size > 0 && others.get(label).size > 0)
                .mapToDouble(label ->
                        auc(members.get(label).sorted(), others.get(label).sorted()))
                .average()
                .orElse(Double.NaN);
    }

    /** The share of pairs in the right order, where a tie counts half. */
    private static double auc(float[] high, float[] low) {
        long halves = 0;
        int below = 0;
        int notAbove = 0;
        for (float score : high) {
            while (below < low.length && low[below] < score) {
                below++;
            }
            while (notAbove < low.length && low[notAbove] <= score) {
                notAbove++;
            }
            halves += (long) below + notAbove;
        }
        return halves / (2.0 * high.length * low.length);
    }

    private static final class Scores {
        private float[] scores = new float[16];
        private int size;

        void add(float score) {
            if (size == scores.length) {
                scores = Arrays.copyOf(scores, size + size / 4);
            }
            scores[size++] = score;
        }

        float[] sorted() {
            float[] sorted = Arrays.copyOf(scores, size);
            Arrays.sort(sorted);
            return sorted;
        }
    }
}
