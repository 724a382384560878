package lamina.numeric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.Study;
import lamina.fit.bins.Variable;
import lamina.model.Op;
import lamina.model.Term;
import lamina.select.Evaluation;

/**
 * The input columns that hold times, as days since 1970-01-01.
 *
 * @param read the ways in which they have been made primitives so far
 */
public record Times(List<String> columns, List<String> read) {
    public Times(List<String> columns) {
        this(columns, List.of());
    }

    /** The same, having been read in one more way. */
    public Times after(String way) {
        return new Times(columns, Stream.concat(read.stream(), Stream.of(way)).toList());
    }

    private static final int MOST_COMPARED = 6;
    private static final double WEEK = 7;
    private static final double YEAR = 365;

    /** The cycles that the rows go through more than once: the hour, the weekday, the month and the day of the year. */
    public List<Term> cycles(Evaluation evaluation) {
        List<Term> parts = new ArrayList<>();
        for (Term time : primitives(evaluation.study())) {
            double[] days = Arrays.stream(evaluation.study().variables().numbers(time))
                    .filter(day -> Math.abs(day) < Op.MOST_DAYS)
                    .toArray();
            DoubleSummaryStatistics range = Arrays.stream(days).summaryStatistics();
            double span = range.getMax() - range.getMin();
            Stream.of(Op.HOUR, Op.WEEKDAY, Op.MONTH, Op.DAY_OF_YEAR)
                    .filter(part -> span > (part == Op.HOUR ? 1 : part == Op.WEEKDAY ? WEEK : YEAR))
                    .forEach(part -> parts.add(Term.Apply.of(part, time)));
        }
        return parts;
    }

    /** The days from each time to each that is usually later. */
    public List<Term> differences(Evaluation evaluation) {
        List<Term> times = primitives(evaluation.study()).stream()
                .limit(MOST_COMPARED)
                .sorted(Comparator.comparingDouble(
                        time -> Arrays.stream(evaluation.study().variables().numbers(time))
                                .filter(Double::isFinite)
                                .average()
                                .orElse(0)))
                .toList();
        return IntStream.range(0, times.size())
                .boxed()
                .flatMap(later -> times.subList(0, later).stream()
                        .<Term>map(earlier -> Term.Apply.of(Op.SUBTRACT, times.get(later), earlier)))
                .toList();
    }

    private List<Term> primitives(Study study) {
        return study.variables().primitives().stream()
                .map(Variable::term)
                .filter(term -> term.unguarded() instanceof Term.Input input && columns.contains(input.column()))
                .toList();
    }
}
