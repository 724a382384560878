package lamina.explain.picture;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lamina.explain.RoundedNumbers;
import lamina.model.Evaluator;
import lamina.model.Model;
import lamina.model.Term;
import lamina.model.window.LetterWindow;
import lamina.model.window.Pool;
import lamina.model.window.WeightTable;
import lamina.model.wording.Wording;
import lamina.table.Names;
import lamina.table.Row;
import lamina.table.Sequences;

/** Counts, class by class, the given rows that hold each of a model's motifs. */
public final class MotifCounts {
    private final Model model;
    private final Map<Term.Pooled, LetterWindow.Scan> scans = new LinkedHashMap<>();
    private final Map<Term.Pooled, DoubleStream.Builder> values = new HashMap<>();
    private final DoubleStream.Builder truths = DoubleStream.builder();

    public MotifCounts(Model model) {
        this.model = model;
        model.effects().stream()
                .flatMap(effect -> LetterWindow.within(effect.feature()))
                .filter(WeightTable::isMotif)
                .forEach(term -> {
                    scans.computeIfAbsent(term, unused -> ((WeightTable) term.window()).scan());
                    values.put(term, DoubleStream.builder());
                });
    }

    /** Takes a row as {@link Evaluator} describes it, with its class's index or its number. */
    public void add(double[] row, double truth) {
        if (scans.isEmpty()) {
            return;
        }
        Row cells = Evaluator.cells(model, row);
        truths.add(truth);
        values.forEach((term, own) -> own.add(
                cells.value(((WeightTable) term.window()).of().column()) instanceof String letters
                        ? term.pool()
                                .of(Objects.requireNonNull(scans.get(term))
                                        .scores(Sequences.codePoints(letters), term.stretch()))
                        : Double.NaN));
    }

    /** A sentence for each motif. Call it once, after the last row. */
    public Map<Term, String> sentences() {
        double[] answers = truths.build().toArray();
        Map<Term, String> sentences = new HashMap<>();
        values.forEach(
                (term, own) -> sentences.put(term, sentence(term, own.build().toArray(), answers)));
        return sentences;
    }

    private String sentence(Term.Pooled term, double[] own, double[] answers) {
        boolean counted = term.pool().kind() == Pool.Kind.COUNT;
        double least = counted
                ? 0
                : Math.rint(10
                                * Arrays.stream(own)
                                        .filter(Double::isFinite)
                                        .average()
                                        .orElse(0))
                        / 10;
        String lead = counted
                ? "Given rows that hold it: "
                : "Given rows that match it above " + Wording.number(least) + ", their mean: ";
        IntPredicate holds = row -> own[row] > least;
        if (model.target().numeric()) {
            DoubleSummaryStatistics with = answers(answers, holds);
            DoubleSummaryStatistics without = answers(answers, holds.negate());
            return lead
                    + share(with.getCount(), own.length)
                    + (with.getCount() == 0 || without.getCount() == 0
                            ? "."
                            : ". Their " + model.target().name() + " averages "
                                    + RoundedNumbers.rounded(with.getAverage(), 3) + ", against "
                                    + RoundedNumbers.rounded(without.getAverage(), 3) + " in the rest.");
        }
        List<String> classes = model.target().classes();
        return IntStream.range(0, classes.size())
                .mapToObj(label -> {
                    IntPredicate ofClass = row -> answers[row] == label;
                    return share(
                                    answers(answers, ofClass.and(holds)).getCount(),
                                    answers(answers, ofClass).getCount()) + " in " + Names.quote(classes.get(label));
                })
                .collect(Collectors.joining("; ", lead, "."));
    }

    private static DoubleSummaryStatistics answers(double[] answers, IntPredicate rows) {
        return IntStream.range(0, answers.length)
                .filter(rows)
                .mapToDouble(row -> answers[row])
                .summaryStatistics();
    }

    private static String share(long some, long all) {
        return String.format(Locale.ROOT, "%,d of %,d", some, all);
    }
}
