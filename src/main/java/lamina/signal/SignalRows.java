package lamina.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.fit.Block;
import lamina.fit.Fit;
import lamina.fit.Study;
import lamina.fit.bins.Variable;
import lamina.fit.loss.Loss;
import lamina.model.Term;
import lamina.select.Evaluation;
import org.jspecify.annotations.Nullable;

/** The rows on which shapes are chosen, and what the columns outside the signals leave of their targets. */
final class SignalRows {
    private final List<Signal> signals;
    private final Study study;
    private final Fit others;
    private final Targets all;
    private final int[] sample;
    private final Targets targets;
    private final List<int[]> groups;
    private final Set<Term> resting = new HashSet<>();
    private @Nullable Fit rival;

    SignalRows(List<Signal> found, Evaluation evaluation) {
        study = evaluation.study();
        List<String> names = study.examples().inputs().names();
        signals = found.stream()
                .sorted(Comparator.comparingInt(signal -> names.indexOf(
                        signal.columns().get(0).columns().iterator().next())))
                .toList();
        Set<Term> places =
                signals.stream().flatMap(signal -> signal.columns().stream()).collect(Collectors.toSet());
        others = additive(evaluation.fit(), term -> !places.contains(term));
        all = Targets.leftBy(others);
        sample = sample(study.settings().count("signal-rows"));
        targets = all.select(sample);
        groups = grouped(Arrays.stream(sample).map(row -> study.groups()[row]).toArray());
        signals.forEach(this::rest);
    }

    private Fit additive(Fit start, Predicate<Term> primitive) {
        List<Block> tables = study.variables().primitives().stream()
                .map(Variable::term)
                .filter(primitive)
                .map(study::weakTable)
                .map(study::counted)
                .toList();
        return tables.isEmpty() ? start : start.plus(tables, block -> true);
    }

    /** Whole groups at random, since a row of the sample must not be foretold by its fellows outside it. */
    private int[] sample(int most) {
        List<int[]> shuffled = new ArrayList<>(grouped(study.groups()));
        Collections.shuffle(shuffled, new Random(study.seed()));
        int ofEach = Math.max(most / Math.max(1, shuffled.size()), most / 10);
        return shuffled.stream()
                .flatMapToInt(group -> Arrays.stream(group)
                        .filter(row -> all.weights()[row] > Math.sqrt(Loss.NO_WEIGHT))
                        .limit(all.rows() <= most ? most : ofEach))
                .limit(most)
                .sorted()
                .toArray();
    }

    private static List<int[]> grouped(int[] groupOf) {
        Map<Integer, IntStream.Builder> groups = new LinkedHashMap<>();
        for (int row = 0; row < groupOf.length; row++) {
            groups.computeIfAbsent(groupOf[row], unused -> IntStream.builder()).add(row);
        }
        return groups.values().stream().map(rows -> rows.build().toArray()).toList();
    }

    /** Of a long signal, only the place that shows most in each of a few stretches stays a primitive, and any that the expert prefers. */
    private void rest(Signal signal) {
        if (signal.places() <= study.settings().count("long-signal")) {
            return;
        }
        int kept = study.settings().count("places-kept");
        resting.addAll(signal.columns());
        for (int stretch = 0; stretch < kept; stretch++) {
            Term best = null;
            double most = -1;
            for (Term place : signal.columns()
                    .subList(signal.places() * stretch / kept, signal.places() * (stretch + 1) / kept)) {
                double shown = all.shownBy(study.variables().numbers(place).clone());
                best = shown > most ? place : best;
                most = Math.max(most, shown);
            }
            resting.remove(best);
        }
        resting.removeIf(place -> study.guidance().discount(place) > 0);
    }

    /** A signal's values at each row of the sample, and then at the variants. */
    double[][] values(Signal signal) {
        double[][] real = new double[sample.length][signal.places()];
        for (int place = 0; place < signal.places(); place++) {
            double[] column = study.variables().numbers(signal.columns().get(place));
            for (int row = 0; row < sample.length; row++) {
                real[row][place] = column[sample[row]];
            }
        }
        return Variants.after(real, signal.length(), variants(), study.seed());
    }

    int variants() {
        return Math.max(0, study.settings().count("rows-with-variants") - sample.length);
    }

    /** A shrunken table for each primitive that would stay, fitted together: what shapes must beat. */
    Fit rival() {
        if (rival == null) {
            rival = additive(study.start(), term -> !resting.contains(term));
        }
        return rival;
    }

    List<Signal> signals() {
        return signals;
    }

    Study study() {
        return study;
    }

    /** The fit of the primitives outside the signals. */
    Fit others() {
        return others;
    }

    /** At every training row. */
    Targets all() {
        return all;
    }

    int[] sample() {
        return sample;
    }

    /** At the rows of the sample. */
    Targets targets() {
        return targets;
    }

    /** The places in the sample of each group's rows. */
    List<int[]> groups() {
        return groups;
    }

    /** The places that are no primitives once shapes stand for them. */
    Set<Term> resting() {
        return resting;
    }
}
