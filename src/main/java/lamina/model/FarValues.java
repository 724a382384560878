package lamina.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import lamina.model.provenance.Coverage;
import lamina.model.wording.Wording;
import lamina.table.Names;
import lamina.table.Row;

/** Counts the rows that lie far outside the training range of a column, and says what the model does there. */
final class FarValues {
    /** How far past an end is far, as a share of the range. */
    private static final double FAR = 0.25;

    private final Model model;
    private final Function<double[], Row> reader;
    private final Wording wording;
    private final List<Range> ranges = new ArrayList<>();

    /** An input, the values that are not far, and the rows that were. */
    private static final class Range {
        private final int input;
        private final Coverage coverage;
        private final double low;
        private final double high;
        private final List<Effect> curves;
        private long rows;
        private long goingOn;
        private long stopped;

        /** To a divisor or under a logarithm, half of the least value is far too. */
        Range(int input, Coverage coverage, boolean inRatio, List<Effect> curves) {
            double margin = FAR * (coverage.greatest() - coverage.least());
            this.input = input;
            this.coverage = coverage;
            this.curves = curves;
            low = coverage.least()
                    - (inRatio && coverage.least() > 0 ? Math.min(margin, coverage.least() / 2) : margin);
            high = coverage.greatest() + margin;
        }
    }

    FarValues(Model model) {
        this.model = model;
        reader = Evaluator.reader(model);
        wording = Wording.in(model);
        Set<String> sized = new HashSet<>();
        Set<String> inRatios = new HashSet<>();
        model.effects().stream()
                .flatMap(effect -> effect.feature().members().stream())
                .flatMap(member -> member.axes().stream())
                .distinct()
                .forEach(axis -> {
                    bySize(axis).forEach(sized::add);
                    if (axis.partial()) {
                        inRatios.addAll(axis.columns());
                    }
                });
        for (int input = 0; input < model.inputs().size(); input++) {
            String name = model.inputs().get(input).name();
            Coverage coverage = model.provenance().coverage().get(name);
            if (coverage != null && coverage.numeric() && sized.contains(name)) {
                List<Effect> curves = model.effects().stream()
                        .filter(effect -> effect.feature().curve() != null
                                && effect.feature().columns().contains(name))
                        .toList();
                ranges.add(new Range(input, coverage, inRatios.contains(name), curves));
            }
        }
    }

    /** The columns whose size a term depends on. A later year changes neither an hour nor the days between two times. */
    private Stream<String> bySize(Term term) {
        if (term instanceof Term.Input input) {
            return Stream.of(input.column());
        }
        boolean sameEachYear = term instanceof Term.Apply apply
                && (List.of(Op.HOUR, Op.WEEKDAY, Op.MONTH, Op.DAY_OF_YEAR).contains(apply.op())
                        || (apply.op() == Op.SUBTRACT && wording.inDays(term)));
        return sameEachYear ? Stream.empty() : term.parts().stream().flatMap(this::bySize);
    }

    void check(double[] encoded) {
        Row row = null;
        for (Range range : ranges) {
            if (encoded[range.input] < range.low || encoded[range.input] > range.high) {
                range.rows++;
                if (!range.curves.isEmpty()) {
                    row = row != null ? row : reader.apply(encoded);
                    if (someCurve(range, row, (curve, x) -> x > curve.least() && x < curve.greatest())) {
                        range.goingOn++;
                    } else if (someCurve(
                            range, row, (curve, x) -> x <= curve.least() ? curve.runsBelow() : curve.runsAbove())) {
                        range.stopped++;
                    }
                }
            }
        }
    }

    /** Whether some curve that follows the column passes a test at this row's place on it. */
    private boolean someCurve(Range range, Row row, BiPredicate<Curve, Double> test) {
        String column = model.inputs().get(range.input).name();
        return range.curves.stream().map(Effect::feature).anyMatch(feature -> {
            Curve curve = feature.curve();
            return feature.members().stream()
                    .anyMatch(member -> curve != null
                            && bySize(member.axes().get(0)).anyMatch(column::equals)
                            && PlainEvaluator.value(member.axes().get(0), row) instanceof Double number
                            && test.test(curve, number)
                            && PlainEvaluator.region(feature, member, row)
                                    == feature.regions().size() - 1);
        });
    }

    List<String> notes() {
        return ranges.stream().filter(range -> range.rows > 0).map(this::note).toList();
    }

    private String note(Range range) {
        Term.Input input = new Term.Input(model.inputs().get(range.input).name());
        return "Column " + Names.quote(input.column()) + " is far outside its training range ("
                + wording.value(input, range.coverage.least()) + " to "
                + wording.value(input, range.coverage.greatest())
                + ") in " + Names.count(range.rows, "row") + ", where "
                + outcome(range) + ".";
    }

    private static String outcome(Range range) {
        long lines = range.goingOn + range.stopped;
        if (lines == 0) {
            return "the end value holds";
        }
        return "the line goes on"
                + (lines < range.rows ? " in " + Names.count(lines, "row") : "")
                + (range.stopped > 0 ? " (in " + range.stopped + " only as far as it may)" : "")
                + (lines < range.rows ? " and the end value holds in the rest" : "");
    }
}
