package lamina.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lamina.fit.Settings;
import lamina.fit.sums.Workers;
import lamina.model.Term;
import lamina.model.window.Filter;
import lamina.select.Described;
import lamina.select.Evaluation;
import lamina.signal.Shape.Family;
import lamina.table.Names;

/** Thousands of shapes of the signals, measured at a sample of the rows and at some variants of those. */
public final class ShapeBank implements Described {
    private static final double GOLDEN = (Math.sqrt(5) - 1) / 2;

    private final SignalRows rows;
    private final List<MeasuredShape> measures;
    private final int considered;
    private final ShapeTrial plain;
    private final Map<Family, double[][]> kernels = new EnumMap<>(Family.class);

    private ShapeBank(SignalRows rows, List<MeasuredShape> measures, int considered) {
        this.rows = rows;
        this.measures = measures;
        this.considered = considered;
        plain = ShapeTrial.columns(this);
    }

    /** Measures these signals, for an evaluation that has no features yet. */
    public static ShapeBank of(List<Signal> signals, Evaluation evaluation) {
        SignalRows rows = new SignalRows(signals, evaluation);
        Settings settings = evaluation.study().settings();
        List<List<List<Filter>>> filters =
                rows.signals().stream().map(Filters::of).toList();
        double kept = settings.number("most-filters")
                / filters.stream().flatMap(List::stream).mapToInt(List::size).sum();
        List<MeasuredShape> measures = new ArrayList<>();
        int considered = 0;
        int count = 0;
        for (int at = 0; at < filters.size(); at++) {
            double[][] values = rows.values(rows.signals().get(at));
            double size = usualSize(values[0]);
            for (List<Filter> ofStride : filters.get(at)) {
                List<double[]> sums = Workers.map(Arrays.asList(values), ofStride.get(0)::blockSums);
                for (Filter filter : ofStride) {
                    double phase = ++count * GOLDEN % 1;
                    if (phase < kept) {
                        FilterMeasures own = new FilterMeasures(
                                filter, sums.toArray(double[][]::new), rows.targets(), size, phase / Math.min(1, kept));
                        measures.addAll(own.measures());
                        considered += own.considered();
                    }
                }
            }
        }
        return new ShapeBank(rows, measures, considered);
    }

    private static double usualSize(double[] row) {
        double[] sizes = Arrays.stream(row)
                .filter(Double::isFinite)
                .map(Math::abs)
                .sorted()
                .toArray();
        return sizes.length == 0 ? 0 : sizes[sizes.length / 2];
    }

    /** Without these shapes, and without those that the same rules can be foreseen to refuse. */
    ShapeBank without(Set<Term> refused) {
        Map<Set<String>, Boolean> admitted = new HashMap<>();
        return new ShapeBank(
                rows,
                measures.stream()
                        .filter(measure -> {
                            Term term = measure.shape().term();
                            return !refused.contains(term)
                                    && admitted.computeIfAbsent(
                                            term.columns(),
                                            unused -> rows.study().guidance().admits(Shape.lineOver(term)));
                        })
                        .toList(),
                considered);
    }

    SignalRows rows() {
        return rows;
    }

    List<MeasuredShape> measures() {
        return measures;
    }

    List<MeasuredShape> measures(Family family) {
        return measures.stream()
                .filter(measure -> measure.shape().family() == family)
                .toList();
    }

    /** How many shapes its own were chosen from. */
    int considered() {
        return considered;
    }

    /** Whether the layout holds any of its signals. */
    public boolean laidOut() {
        return rows.signals().stream()
                .flatMap(signal -> signal.columns().get(0).columns().stream())
                .anyMatch(column -> rows.study().layout().place(column) != null);
    }

    /** The best that can be done with the places as they are, and no shape. */
    public ShapeTrial plain() {
        return plain;
    }

    double[][] kernel(Family family) {
        return kernels.computeIfAbsent(
                family,
                unused -> KernelRidge.kernel(measures(family), rows.targets().rows()));
    }

    @Override
    public String describe() {
        return Names.count(measures.size(), "shape") + " of "
                + Names.count(rows.signals().size(), "signal");
    }
}
