package lamina.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import lamina.fit.sums.Vectors;
import lamina.select.Described;
import lamina.signal.Shape.Family;
import lamina.table.Names;
import org.jspecify.annotations.Nullable;

/** One way to explain the target by a bank's shapes, scored by least squares so that all ways compare. */
public final class ShapeTrial implements Described {
    /** As multiples of the kernel's mean diagonal. The search starts in the middle, and goes on while it gains. */
    private static final double[] RIDGES = {1e-5, 1e-4, 1e-3, 0.01, 0.05, 0.25, 1, 4, 16};

    private static final int FIRST_RIDGE = 4;

    private final ShapeBank bank;
    private final String name;
    private final double assurance;
    private final List<Measure> few;
    private final Map<Family, Double> shares;
    private final @Nullable KernelRidge ridge;

    private ShapeTrial(
            ShapeBank bank,
            String name,
            double assurance,
            List<Measure> few,
            Map<Family, Double> shares,
            @Nullable KernelRidge ridge) {
        this.bank = bank;
        this.name = name;
        this.assurance = Double.isNaN(assurance) ? Double.NEGATIVE_INFINITY : assurance;
        this.few = few;
        this.shares = shares;
        this.ridge = ridge;
    }

    /** Up to so many shapes, each of which pays for its name and its slope. */
    public static ShapeTrial few(ShapeBank bank, double most) {
        Targets targets = bank.rows().targets();
        ForwardSelection selection = new ForwardSelection(bank.measures(), targets, 0);
        double cost = cost(bank);
        while (selection.count() < most
                && targets.gain(selection.left() - selection.nextGain()) - targets.gain(selection.left()) > cost) {
            selection.takeNext();
        }
        return new ShapeTrial(
                bank,
                Names.count(selection.count(), "shape"),
                targets.gain(selection.left()) - selection.count() * cost,
                selection.chosen(),
                Map.of(),
                null);
    }

    private static double cost(ShapeBank bank) {
        Targets targets = bank.rows().targets();
        return bank.cost() + targets.freedom() * StrictMath.log(targets.weight()) / 2;
    }

    /**
     * All shapes together, shrunken, and scored on held-out rows.
     *
     * @param anywhere the weight of the shapes that are pooled over all places; then of those within a part, and at one place
     */
    public static ShapeTrial many(ShapeBank bank, String name, double anywhere, double withinAPart, double atAPlace) {
        double total = anywhere + withinAPart + atAPlace;
        Map<Family, Double> shares = Map.of(
                Family.ANYWHERE, anywhere / total,
                Family.WITHIN_A_PART, withinAPart / total,
                Family.AT_A_PLACE, atAPlace / total);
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
        double cost = bank.rows().study().settings().number("shapes-cost");
        return new ShapeTrial(bank, "all shapes " + name, targets.gain(best.squares()) - cost, List.of(), shares, best);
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

    /** What naming those costs, in nats. */
    public double cost() {
        return few.size() * cost(bank);
    }

    /** What it gains by least squares, less what naming it costs, in nats. */
    public double assurance() {
        return assurance;
    }

    /** Its few shapes; or, of its many, the few dozen that predict as they all do together. */
    public ShapeSet chosen() {
        SignalRows rows = bank.rows();
        return ridge == null ? ShapeSet.named(rows, few, cost()) : imitating(ridge, rows);
    }

    /** The full fit labels the real rows and their variants, and shapes are chosen to match it there. */
    private ShapeSet imitating(KernelRidge full, SignalRows rows) {
        Targets targets = rows.targets();
        List<Measure> measures = new ArrayList<>();
        double[][] fitted = new double[targets.outputs()][targets.rows() + rows.variants()];
        for (Family family : Family.values()) {
            List<Measure> own = shares.getOrDefault(family, 0.0) > 0 ? bank.measures(family) : List.of();
            measures.addAll(own);
            for (int k = 0; k < fitted.length; k++) {
                addFit(fitted[k], own, full.duals()[k], shares.getOrDefault(family, 0.0) / own.size());
            }
        }
        double[] weights = Vectors.repeat(new double[] {targets.weight() / targets.rows()}, fitted[0].length);
        System.arraycopy(targets.weights(), 0, weights, 0, targets.rows());
        double[][] heldOut = new double[fitted.length][];
        Arrays.setAll(heldOut, k -> Vectors.plus(targets.values()[k], -1, full.errors()[k]));
        return ShapeSet.imitating(
                rows, measures, Targets.centred(fitted, weights, false), heldOut, full.squares() / targets.squares());
    }

    private static void addFit(double[] fitted, List<Measure> measures, double[] duals, double share) {
        for (Measure measure : measures) {
            float[] values = measure.values();
            double weight = 0;
            for (int row = 0; row < duals.length; row++) {
                weight += duals[row] * values[row];
            }
            weight *= share;
            for (int row = 0; row < fitted.length; row++) {
                fitted[row] += weight * values[row];
            }
        }
    }

    @Override
    public String describe() {
        return name + (ridge == null ? "; " : ", on held-out rows; ") + Described.assurance(assurance);
    }
}
