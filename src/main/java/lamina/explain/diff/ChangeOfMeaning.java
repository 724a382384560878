package lamina.explain.diff;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import lamina.explain.ModelWords;
import lamina.explain.RoundedNumbers;
import lamina.explain.picture.FeaturePictures;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.Utility;
import lamina.model.wording.Wording;

/**
 * How far two versions of a feature differ in what they add to rows, wherever their thresholds and knots lie. Each is
 * measured from its own average, and each kind of row counts by how common it is.
 */
final class ChangeOfMeaning {
    /** Differences beyond the errors, of less than this share of the effect, change no meaning. */
    private static final double SLIGHT = 0.2;

    /** From this correlation up, two effects have one shape. */
    private static final double SAME_SHAPE = 0.9;

    private static final double OPPOSITE = -0.5;
    private static final int SWEEPS = 30;
    private static final double NEXT_TO_NONE = 1e-6;

    private final Target target;
    private final List<Probe> probes;
    private final double[] weights;
    private final int outputs;

    /** For each probe and output. */
    private final double[] before;

    private final double[] after;
    private final double[] noise;

    private ChangeOfMeaning(Model earlier, Effect was, Model later, Effect is, List<Probe> probes) {
        this.probes = probes;
        target = later.target();
        outputs = target.outputs();
        weights = probes.stream().mapToDouble(Probe::prior).toArray();
        int[] oldCells = probes.stream().mapToInt(probe -> cell(probe.before())).toArray();
        int[] cells = probes.stream().mapToInt(probe -> cell(probe.after())).toArray();
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            scale(oldCells, was, earlier.base().rows());
            scale(cells, is, later.base().rows());
        }
        before = new double[probes.size() * outputs];
        after = new double[before.length];
        noise = new double[before.length];
        List<String> classes = target.classes();
        // Classes stand in the order in which a file first has them.
        double sign = outputs == 1 && !classes.equals(earlier.target().classes()) ? -1 : 1;
        for (int k = 0; k < outputs; k++) {
            int output = k;
            int old = outputs == 1 ? 0 : earlier.target().classes().indexOf(classes.get(k));
            for (int at = 0; at < probes.size(); at++) {
                Probe probe = probes.get(at);
                before[at * outputs + k] = sign
                        * sum(probe.before(), was, utility -> utility.values().get(old));
                after[at * outputs + k] =
                        sum(probe.after(), is, utility -> utility.values().get(output));
                noise[at * outputs + k] = FeaturePictures.BAND
                        * Math.hypot(
                                sum(probe.before(), was, utility -> utility.error(old)),
                                sum(probe.after(), is, utility -> utility.error(output)));
            }
        }
        centre(before);
        centre(after);
    }

    /** Nothing if the models predict different things, or the features read too differently to be laid side by side. */
    static Optional<ChangeOfMeaning> of(Model earlier, Effect was, Model later, Effect is, Wording wording) {
        Target old = earlier.target();
        Target now = later.target();
        if (!Set.copyOf(old.classes()).equals(Set.copyOf(now.classes()))
                || (old.link() == Target.Link.LOG) != (now.link() == Target.Link.LOG)) {
            return Optional.empty();
        }
        return Optional.of(Probe.of(was.feature(), is.feature(), later, wording))
                .filter(probes -> !probes.isEmpty())
                .map(probes -> new ChangeOfMeaning(earlier, was, later, is, probes));
    }

    /** The cell that a probe is nearest, or the number of cells if it is in none. */
    private static int cell(double[] shares) {
        int best = shares.length;
        for (int at = 0; at < shares.length; at++) {
            best = shares[at] > (best == shares.length ? 0 : shares[best]) ? at : best;
        }
        return best;
    }

    /** One step of iterative proportional fitting: the probes in each cell get its share of the training rows. */
    private void scale(int[] cells, Effect effect, long rows) {
        List<Utility> utilities = effect.utilities();
        double inside = utilities.stream().mapToDouble(Utility::rows).sum();
        double[] held = new double[utilities.size() + 1];
        IntStream.range(0, cells.length).forEach(at -> held[cells[at]] += weights[at]);
        // Most rows may have some member in a lone region, though most members are outside it.
        double outside = Math.max(
                rows - inside,
                utilities.size() == 1 && (effect.feature().members().size() > 1 || inside >= rows) ? inside : 0);
        Arrays.setAll(
                weights,
                at -> weights[at]
                        / held[cells[at]]
                        * ((cells[at] < utilities.size()
                                                ? utilities.get(cells[at]).rows()
                                                : outside)
                                        / (inside + outside + 1)
                                + NEXT_TO_NONE));
    }

    private static double sum(double[] shares, Effect effect, ToDoubleFunction<Utility> amount) {
        double sum = 0;
        for (int cell = 0; cell < shares.length; cell++) {
            sum += shares[cell] == 0
                    ? 0
                    : shares[cell] * amount.applyAsDouble(effect.utilities().get(cell));
        }
        return sum;
    }

    private void centre(double[] values) {
        double total = Arrays.stream(weights).sum();
        double[] means = new double[outputs];
        IntStream.range(0, values.length)
                .forEach(at -> means[at % outputs] += weights[at / outputs] * values[at] / total);
        Arrays.setAll(values, at -> values[at] - means[at % outputs]);
    }

    private double mean(IntToDoubleFunction value) {
        return IntStream.range(0, after.length)
                .mapToDouble(at -> weights[at / outputs] * value.applyAsDouble(at))
                .sum();
    }

    private double gap(int at) {
        double gap = Math.abs(after[at] - before[at]);
        return gap > noise[at] ? gap : 0;
    }

    /** Whether they differ by more than their errors, and by a fair part of the effect. */
    boolean matters() {
        return mean(this::gap) > SLIGHT * Math.max(mean(at -> Math.abs(before[at])), mean(at -> Math.abs(after[at])));
    }

    private double size(double[] values) {
        return Math.sqrt(mean(at -> values[at] * values[at]));
    }

    private double correlation() {
        return mean(at -> before[at] * after[at]) / (size(before) * size(after));
    }

    boolean sameShape() {
        return correlation() >= SAME_SHAPE;
    }

    /** How its strength or shape has changed, and where that shows most. */
    List<String> phrases() {
        double times = size(after) / size(before);
        List<String> phrases = new ArrayList<>();
        String strength = RoundedNumbers.rounded(Double.isFinite(times) ? times : 0, 2) + " times as strong";
        boolean rescaled = Double.isFinite(times) && Math.abs(Math.log(times)) > Math.log1p(SLIGHT);
        phrases.add(
                sameShape()
                        ? rescaled ? "the same shape, but " + strength : "the same shape for most rows, but not for all"
                        : (correlation() <= OPPOSITE ? "it now works the other way" : "another shape")
                                + (rescaled ? ", and " + strength : ""));
        int most = IntStream.range(0, after.length)
                .boxed()
                .max(Comparator.comparingDouble(at -> weights[at / outputs] * gap(at) * gap(at)))
                .orElseThrow();
        String where = probes.get(most / outputs).words().get();
        if (!where.isEmpty()) {
            phrases.add("most where " + where + ": " + RoundedNumbers.signed(before[most], 2) + " -> "
                    + RoundedNumbers.signed(after[most], 2)
                    + (target.numeric()
                            ? ""
                            : " for " + ModelWords.headings(target).get(most % outputs)));
        }
        return phrases;
    }
}
