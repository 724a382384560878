package lamina.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variable;
import lamina.fit.bins.Variables;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Design;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Hessian;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Term;

/** What one round's searches look at: the variables to build on, and the evidence that is still unexplained. */
public final class Screening {
    /** The prior precisions at which screens judge a utility: a large effect, and a small one. */
    private static final double[] CLASS_RIDGES = {0.4, 8};

    private static final double[] NUMBER_RIDGES = {2, 40};

    private final Study study;
    private final Variables variables;
    private final List<Variable> axes;
    private final Evidence evidence;
    private final int outputs;
    private final int[] allRows;
    private final double[] totals;
    private final double[] ridges;
    private final Map<Scale, List<Variable>> kinds = new LinkedHashMap<>();
    private final Map<Variable, Integer> positions = new HashMap<>();
    private final Set<Term> terms = new HashSet<>();
    private final Map<Variable, Double> discounts = new HashMap<>();

    /** Looks at a fit, with the primitives and these further terms as axes. */
    public Screening(Study study, Fit fit, List<Term> layered) {
        this.study = study;
        variables = study.screened();
        axes = Stream.concat(
                        variables.primitives().stream(),
                        layered.stream().map(variables::of).filter(Variable::varies))
                .distinct()
                .toList();
        evidence = study.screen(fit.evidence());
        outputs = evidence.outputs();
        allRows = IntStream.range(0, evidence.rows()).toArray();
        totals = DoubleStream.concat(Arrays.stream(evidence.totalGradient()), Arrays.stream(evidence.totalCurvature()))
                .toArray();
        ridges = fit.loss() instanceof NumberLoss ? NUMBER_RIDGES : CLASS_RIDGES;
        for (Variable axis : axes) {
            kinds.computeIfAbsent(axis.scale(), unused -> new ArrayList<>()).add(axis);
            positions.put(axis, positions.size());
            terms.add(axis.term());
        }
        favourUsed(fit);
    }

    /** Makes the columns that the fit uses cheaper to name: half of an axis's prior probability goes by use, and half evenly. */
    private void favourUsed(Fit fit) {
        Map<String, Double> use = new HashMap<>();
        for (Block block : fit.blocks()) {
            block.columns()
                    .forEach(column -> use.merge(
                            column,
                            Math.max(0, block.energy()) / block.columns().size(),
                            Double::sum));
        }
        double[] weights = axes.stream()
                .mapToDouble(axis -> Math.sqrt(axis.columns().stream()
                        .mapToDouble(column -> use.getOrDefault(column, 0.0))
                        .average()
                        .orElse(0)))
                .toArray();
        double mean = Arrays.stream(weights).average().orElse(0);
        for (int i = 0; mean > 0 && i < weights.length; i++) {
            discounts.put(axes.get(i), Math.log((1 + weights[i] / mean) / 2));
        }
    }

    /** An axis's place among the axes, on which ties break. */
    public int position(Variable axis) {
        return positions.getOrDefault(axis, axes.size());
    }

    /** Whether the term is one of the axes. */
    public boolean uses(Term term) {
        return terms.contains(term);
    }

    public Study study() {
        return study;
    }

    public Settings settings() {
        return study.settings();
    }

    /** The screened rows: all of them, or a sample of a large table. */
    public Variables variables() {
        return variables;
    }

    public Evidence evidence() {
        return evidence;
    }

    /** The primitives, then the counts of accepted features. */
    public List<Variable> axes() {
        return axes;
    }

    /** A member's axes on the screened rows. */
    public List<Variable> axes(Member member) {
        return member.axes().stream().map(variables::of).toList();
    }

    public int rows() {
        return variables.rows();
    }

    public int outputs() {
        return outputs;
    }

    /** The axes, grouped by kind. */
    public List<List<Variable>> kinds() {
        return List.copyOf(kinds.values());
    }

    public List<Variable> kind(Scale scale) {
        return kinds.getOrDefault(scale, List.of());
    }

    /** The cost of naming some of the axes, in nats. */
    public double cost(List<Variable> named) {
        double cost = 0;
        for (int i = 0; i < named.size(); i++) {
            double choices = Math.max(1, (axes.size() - i) / (i + 1.0));
            double discount = discounts.getOrDefault(named.get(i), 0.0)
                    + study.guidance().discount(named.get(i).term());
            cost += 0.5 + Math.max(0, Math.log(choices) - discount);
        }
        return cost;
    }

    /** Whether the expert's knowledge lets a search pass through these variables together. */
    public boolean allows(List<Variable> together) {
        return study.allows(together);
    }

    /** Whether a feature over exactly these variables is worth proposing. */
    public boolean welcomes(List<Variable> together) {
        return study.welcomes(together);
    }

    /** The numbers in one cell's sums: a gradient for each output, then a curvature for each. */
    public int width() {
        return 2 * outputs;
    }

    /** The sums of all rows. */
    public double[] totals() {
        return totals;
    }

    public double ridge() {
        return ridges[0];
    }

    public double[] ridges() {
        return ridges;
    }

    /** Adds each row's evidence to the sums of its code. */
    public void tally(short[] codes, double[] sums) {
        evidence.tally(codes, allRows, allRows.length, sums);
    }

    /** Adds the evidence of the listed rows to the sums of their codes. */
    public void tally(short[] codes, int[] rows, int count, double[] sums) {
        evidence.tally(codes, rows, count, sums);
    }

    /** The log marginal likelihood gained by giving a part its own utility, or any smaller number if below {@code toBeat}. */
    public double gain(double[] part, double[] whole, double toBeat) {
        double best = Double.NEGATIVE_INFINITY;
        int outputs = this.outputs;
        for (double ridge : ridges) {
            double fit = 0;
            double determinant = 1;
            double logDeterminant = 0;
            for (int k = 0; k < outputs; k++) {
                double share = part[outputs + k] / (whole[outputs + k] + Double.MIN_NORMAL);
                double slope = part[k] - share * whole[k];
                double curvature = Math.max(0, part[outputs + k] * (1 - share));
                fit += slope * slope / (curvature + ridge);
                determinant *= 1 + curvature / ridge;
                if (determinant > 1e200) {
                    logDeterminant += Math.log(determinant);
                    determinant = 1;
                }
            }
            if (fit / 2 <= toBeat) {
                break;
            }
            best = Math.max(best, (fit - Evidence.freeShare(outputs) * (logDeterminant + Math.log(determinant))) / 2);
        }
        return best;
    }

    /** What a feature would gain on the screened rows if the loss were a parabola. */
    public double gain(Feature feature, Prior prior) {
        Design design = Design.of(feature, variables);
        Hessian curvature = evidence.hessian(design);
        double[] gradient = evidence.centredGradient(design, curvature);
        return DoubleStream.of(ridges[0], ridges[1], 20 * ridges[1])
                .map(ridge -> new Posterior(curvature, prior, 1 / Math.sqrt(ridge)).gain(gradient))
                .max()
                .orElseThrow();
    }
}
