package lamina.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lamina.fit.Settings;
import lamina.fit.sums.Vectors;
import lamina.model.Term;
import lamina.select.Described;
import lamina.signal.Shape.Family;
import lamina.table.Names;
import org.jspecify.annotations.Nullable;

/** One way to explain the target by a bank's shapes, scored by least squares so that all ways compare. */
public final class ShapeTrial implements Described {
    /** As multiples of the kernel's mean diagonal. The search starts in the middle, and goes on while it gains. */
    private static final double[] RIDGES = {1e-5, 1e-4, 1e-3, 0.01, 0.05, 0.25, 1, 4, 16};

    private static final int FIRST_RIDGE = 4;

    /** Shapes are chosen among those that the full fit weighs most: so many for each that may be kept. */
    private static final int CHOICES_A_SHAPE = 12;

    private record Weighted(MeasuredShape measure, double squares) {}

    private final ShapeBank bank;
    private final String name;
    private final double assurance;
    private final double cost;
    private final List<MeasuredShape> few;
    private final Map<Family, Double> shares;
    private final @Nullable KernelRidge ridge;

    private ShapeTrial(
            ShapeBank bank,
            String name,
            double gain,
            double cost,
            List<MeasuredShape> few,
            Map<Family, Double> shares,
            @Nullable KernelRidge ridge) {
        this.bank = bank;
        this.name = name;
        this.assurance = Double.isNaN(gain) ? Double.NEGATIVE_INFINITY : gain - cost;
        this.cost = cost;
        this.few = few;
        this.shares = shares;
        this.ridge = ridge;
    }

    /** Up to so many shapes, each of which pays for its name and its slope. */
    public static ShapeTrial few(ShapeBank bank, double most) {
        return few(bank, bank.measures(), bank.considered(), most);
    }

    /** The columns as they are: a few, or all of them shrunken, whichever is better. */
    static ShapeTrial columns(ShapeBank bank) {
        Settings settings = bank.rows().study().settings();
        List<MeasuredShape> columns = bank.measures(Family.COLUMN);
        ShapeTrial few = few(bank, columns, columns.size(), settings.number("few-shapes"));
        ShapeTrial all =
                many(bank, "all places as they are", Map.of(Family.COLUMN, 1.0), settings.number("shapes-cost"));
        return few.assurance > all.assurance ? few : all;
    }

    private static ShapeTrial few(ShapeBank bank, List<MeasuredShape> measures, int choices, double most) {
        Targets targets = bank.rows().targets();
        ForwardSelection selection = new ForwardSelection(measures, targets, 0);
        double cost = StrictMath.log(Math.max(1, choices)) + targets.freedom() * StrictMath.log(targets.weight()) / 2;
        while (selection.count() < most
                && targets.gain(selection.left() - selection.nextGain()) - targets.gain(selection.left()) > cost) {
            selection.takeNext();
        }
        return new ShapeTrial(
                bank,
                Names.count(selection.count(), "shape"),
                targets.gain(selection.left()),
                selection.count() * cost,
                selection.chosen(),
                Map.of(),
                null);
    }

    /**
     * All shapes together, shrunken, and scored on held-out rows.
     *
     * @param anywhere the weight of the shapes that are pooled over all places; then of those within a part, and at one place
     */
    public static ShapeTrial many(
            ShapeBank bank, String name, double anywhere, double withinAPart, double atAPlace, double cost) {
        double total = anywhere + withinAPart + atAPlace;
        return many(
                bank,
                "all shapes " + name,
                Map.of(
                        Family.ANYWHERE, anywhere / total,
                        Family.WITHIN_A_PART, withinAPart / total,
                        Family.AT_A_PLACE, atAPlace / total),
                cost);
    }

    private static ShapeTrial many(ShapeBank bank, String name, Map<Family, Double> shares, double cost) {
        Targets targets = bank.rows().targets();
        double[][] kernel = new double[targets.rows()][];
        Arrays.setAll(kernel, row -> new double[row + 1]);
        for (Family family : Family.values()) {
            double share = shares.getOrDefault(family, 0.0);
            if (share > 0) {
                double[][] own = bank.kernel(family);
                Arrays.setAll(kernel, row -> Vectors.plus(kernel[row], share, own[row]));
            }
        }
        KernelRidge best = tuned(kernel, bank.rows());
        return new ShapeTrial(bank, name, targets.gain(best.squares()), cost, List.of(), shares, best);
    }

    private static KernelRidge tuned(double[][] kernel, SignalRows rows) {
        KernelRidge first = KernelRidge.of(kernel, rows.targets(), rows.groups(), RIDGES[FIRST_RIDGE]);
        KernelRidge best = first;
        for (int step = -1; step <= 1 && best.equals(first); step += 2) {
            for (int at = FIRST_RIDGE + step; at >= 0 && at < RIDGES.length; at += step) {
                KernelRidge next = KernelRidge.of(kernel, rows.targets(), rows.groups(), RIDGES[at]);
                if (!(next.squares() < best.squares())) {
                    break;
                }
                best = next;
            }
        }
        return best;
    }

    public ShapeBank bank() {
        return bank;
    }

    /** Whether it has a few shapes, which were chosen by how well they fit the same rows. */
    public boolean named() {
        return ridge == null;
    }

    /** What naming it costs, in nats. */
    public double cost() {
        return cost;
    }

    /** What it gains by least squares, less what naming it costs, in nats. */
    public double assurance() {
        return assurance;
    }

    /**
     * Its few shapes; or, of its many, the few dozen that predict as they all do together.
     *
     * @param replacing whether they are to stand for most places of a long signal in the rest of the search
     */
    public ShapeSet chosen(boolean replacing) {
        SignalRows rows = bank.rows();
        Set<Term> resting = replacing ? rows.resting() : Set.of();
        return ridge == null ? ShapeSet.named(rows, resting, few, cost()) : imitating(ridge, rows, resting);
    }

    /** The full fit labels the real rows and their variants, and shapes are chosen to match it there. */
    private ShapeSet imitating(KernelRidge full, SignalRows rows, Set<Term> resting) {
        Targets targets = rows.targets();
        List<Weighted> all = new ArrayList<>();
        double[][] fitted = new double[targets.outputs()][targets.rows() + rows.variants()];
        for (Family family : Family.values()) {
            double share = shares.getOrDefault(family, 0.0);
            List<MeasuredShape> own = share > 0 ? bank.measures(family) : List.of();
            own.forEach(measure ->
                    all.add(new Weighted(measure, addFit(fitted, measure.values(), full.duals(), share / own.size()))));
        }
        List<MeasuredShape> measures = all.stream()
                .sorted(Comparator.comparingDouble(one -> -one.squares))
                .limit((long) CHOICES_A_SHAPE * rows.study().settings().count("most-shapes"))
                .map(Weighted::measure)
                .toList();
        double[] weights = Vectors.repeat(new double[] {targets.weight() / targets.rows()}, fitted[0].length);
        System.arraycopy(targets.weights(), 0, weights, 0, targets.rows());
        double[][] heldOut = new double[fitted.length][];
        Arrays.setAll(heldOut, k -> Vectors.plus(targets.values()[k], -1, full.errors()[k]));
        return ShapeSet.imitating(
                rows,
                resting,
                measures,
                Targets.centred(fitted, weights, false),
                heldOut,
                full.squares() / targets.squares());
    }

    /** Adds a measure's part to the fit of each output, and returns the sum of the squares of its weights. */
    private static double addFit(double[][] fitted, float[] values, double[][] duals, double share) {
        double squares = 0;
        for (int k = 0; k < fitted.length; k++) {
            double[] dual = duals[k];
            double[] output = fitted[k];
            double weight = 0;
            for (int row = 0; row < dual.length; row++) {
                weight += dual[row] * values[row];
            }
            weight *= share;
            for (int row = 0; row < output.length; row++) {
                output[row] += weight * values[row];
            }
            squares += weight * weight;
        }
        return squares;
    }

    @Override
    public String describe() {
        return name + (ridge == null ? "; " : ", on held-out rows; ") + Described.assurance(assurance);
    }
}
