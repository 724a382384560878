package lamina.sequence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.Screening;
import lamina.fit.Study;
import lamina.fit.sums.Evidence;
import lamina.select.Described;
import lamina.select.Evaluation;
import lamina.table.Names;
import lamina.table.TextColumn;

/**
 * The places of a sequence whose letters tell more than its length and shares do.
 *
 * @param telling their columns
 * @param assurance what they are expected to gain together, less the cost of naming them, in nats
 */
public record Places(List<String> telling, double assurance) implements Described {
    /**
     * Tries a table at each place.
     *
     * @param least the assurance that makes a place a telling one
     */
    public static List<Places> of(Sequence sequence, Evaluation evaluation, double least) {
        Study study = evaluation.study();
        Evidence evidence = study.additive().evidence();
        Screening screening = new Screening(study, study.additive(), List.of());
        int[] rows = sequence.rows().rows();
        double[] whole = evidence.sums(rows);
        List<String> telling = new ArrayList<>();
        double total = 0;
        for (String place : sequence.places()) {
            TextColumn letters = (TextColumn) study.examples().inputs().column(place);
            double assurance = gain(letters, rows, evidence, whole, screening)
                    - Math.log(sequence.places().size());
            if (assurance > least) {
                telling.add(place);
                total += assurance;
            }
        }
        return List.of(new Places(List.copyOf(telling), total));
    }

    /** Each letter is judged against the rest, and counts only if it pays. */
    private static double gain(TextColumn letters, int[] rows, Evidence evidence, double[] whole, Screening screening) {
        int count = Math.min(letters.values().size(), Short.MAX_VALUE);
        short[] codes = new short[letters.size()];
        for (int row : rows) {
            codes[row] = (short) Math.min(count, letters.codes()[row] + 1);
        }
        double[] sums = evidence.tally(codes, rows, rows.length, new double[(count + 1) * whole.length]);
        double cost = Math.log(Math.max(1, count - 1));
        double gain = IntStream.rangeClosed(1, count)
                .mapToDouble(code -> screening.gain(
                        Arrays.copyOfRange(sums, code * whole.length, (code + 1) * whole.length), whole, cost))
                .map(own -> Math.max(0, own - cost))
                .sum();
        return gain * (count - 1) / Math.max(1, count);
    }

    @Override
    public String describe() {
        return Names.count(telling.size(), "telling place") + "; " + Described.assurance(assurance);
    }
}
