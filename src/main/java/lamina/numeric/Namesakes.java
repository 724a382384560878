package lamina.numeric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import lamina.fit.Screening;
import lamina.fit.bins.Variable;
import lamina.model.Op;
import lamina.model.Term;
import org.apache.commons.lang3.StringUtils;

/** Amounts whose names share a word, such as four charges. They may be parts of one total though their sizes differ. */
public final class Namesakes {
    private static final int FEWEST_COLUMNS = 3;
    private static final int MOST_COLUMNS = 64;
    private static final int FEWEST_VALUES = 5;
    private static final int FEWEST_LETTERS = 3;
    /** Amounts whose means are further apart than this factor are hardly of one unit. */
    private static final double MOST_RATIO = 30;
    /** Of saying that it is a total, in nats. */
    private static final double FORM_COST = 2;

    private Namesakes() {}

    /** The total of each such family, unless its columns are alike in their values too, which {@link AlikeScreen} covers. */
    public static List<Construct> totals(Screening screening) {
        Map<String, List<Variable>> byWord = new TreeMap<>();
        for (Variable axis : screening.variables().primitives()) {
            if (axis.term().unguarded() instanceof Term.Input input
                    && axis.scale().numeric()
                    && axis.scale().size() >= FEWEST_VALUES
                    && !screening.study().isTime(axis.term())) {
                Arrays.stream(StringUtils.splitByCharacterTypeCamelCase(input.column()))
                        .filter(word -> word.length() >= FEWEST_LETTERS && StringUtils.isAlpha(word))
                        .map(word -> word.toLowerCase(Locale.ROOT))
                        .distinct()
                        .forEach(word -> byWord.computeIfAbsent(word, unused -> new ArrayList<>())
                                .add(axis));
            }
        }
        List<Term> totals = byWord.values().stream()
                .distinct()
                .filter(family -> family.size() >= FEWEST_COLUMNS && family.size() <= MOST_COLUMNS)
                .filter(family -> !screening.kinds().contains(family) && screening.allows(family))
                .filter(family -> ofOneSize(family, screening))
                .<Term>map(family -> new Term.Apply(
                        Op.ADD, family.stream().map(Variable::term).toList()))
                .filter(screening.study().guidance()::computes)
                .toList();
        return totals.stream()
                .map(total -> Construct.scored("total", total, FORM_COST + Math.log(totals.size()), screening))
                .toList();
    }

    private static boolean ofOneSize(List<Variable> family, Screening screening) {
        DoubleSummaryStatistics means = family.stream()
                .mapToDouble(axis -> Arrays.stream(screening.variables().numbers(axis.term()))
                        .filter(Double::isFinite)
                        .average()
                        .orElse(0))
                .summaryStatistics();
        return means.getMin() > 0 && means.getMax() <= MOST_RATIO * means.getMin();
    }
}
