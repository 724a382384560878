package lamina.mrp;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import lamina.fit.Guidance;
import lamina.fit.Proposal;
import lamina.fit.Screening;
import lamina.fit.bins.Variable;
import lamina.logic.Contrast;
import lamina.logic.ContrastSample;
import lamina.logic.TopScores;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Term;
import lamina.table.NumberColumn;
import org.jspecify.annotations.Nullable;

/**
 * Two small sums or products of numbers, set against each other.
 *
 * @param assurance what parting the rows into less, equal and greater gains, less the cost of naming the sides
 */
public record Comparison(Term left, Term right, double cost, double assurance) {
    private static final int MOST_AXES = 8;
    /** Of naming the operation and how the axes are shared between the sides. */
    private static final double FORM_COST = 3;

    /** One number, or the sum or product of two. Factors may have any units; everything else needs equal ones. */
    private record Side(List<Variable> axes, @Nullable Op op, List<String> units, double[] values) {
        Term term() {
            return op == null
                    ? axes.get(0).term()
                    : new Term.Apply(op, axes.stream().map(Variable::term).toList());
        }

        boolean faces(Side other) {
            return (op == other.op || other.op == null)
                    && (units.equals(other.units) || (String.join("", units) + String.join("", other.units)).isEmpty())
                    && Collections.disjoint(axes, other.axes);
        }
    }

    /** The best one over the most promising numeric primitives, if any two sides can be compared. */
    public static List<Comparison> best(Contrast contrast) {
        Screening survey = contrast.screening();
        List<Side> sides = sides(contrast);
        TopScores<Comparison> best = new TopScores<>(1);
        for (int i = 0; i < sides.size(); i++) {
            for (Side other : sides.subList(0, i)) {
                Side one = sides.get(i);
                if (one.op() != null && one.faces(other)) {
                    List<Variable> axes = Stream.concat(one.axes().stream(), other.axes().stream())
                            .toList();
                    double gain = gain(contrast.sample(), one.values(), other.values());
                    double cost = gain > best.bar() && survey.welcomes(axes)
                            ? survey.cost(axes) + FORM_COST
                            : Double.POSITIVE_INFINITY;
                    best.offer(gain - cost, 0, new Comparison(other.term(), one.term(), cost, gain - cost));
                }
            }
        }
        return best.items();
    }

    /** Single numbers first. A column with the expert's own cuts may be cut nowhere else, so it is left out. */
    private static List<Side> sides(Contrast contrast) {
        Screening survey = contrast.screening();
        Guidance guidance = survey.study().guidance();
        List<Side> singles = contrast.axes().stream()
                .filter(axis -> axis.scale().numeric()
                        && axis.scale().size() > 2
                        && axis.term().depth() == 0
                        && guidance.cuts(axis.term()) == null)
                .limit(MOST_AXES)
                .sorted(Comparator.comparingInt(survey.axes()::indexOf))
                .map(axis -> {
                    double[] all = ((NumberColumn) survey.variables().column(axis.term())).numbers();
                    double[] values = new double[contrast.sample().size()];
                    Arrays.setAll(values, place -> all[contrast.sample().row(place)]);
                    return new Side(List.of(axis), null, List.of(guidance.unit(axis.term())), values);
                })
                .toList();
        List<Side> sides = new ArrayList<>(singles);
        for (int i = 0; i < singles.size(); i++) {
            Side b = singles.get(i);
            for (Side a : singles.subList(0, i)) {
                List<Variable> axes = List.of(a.axes().get(0), b.axes().get(0));
                double[] sums = new double[a.values().length];
                double[] products = new double[sums.length];
                Arrays.setAll(sums, place -> a.values()[place] + b.values()[place]);
                Arrays.setAll(products, place -> a.values()[place] * b.values()[place]);
                if (a.units().equals(b.units())) {
                    sides.add(new Side(axes, Op.ADD, a.units(), sums));
                }
                sides.add(new Side(
                        axes,
                        Op.MULTIPLY,
                        Stream.concat(a.units().stream(), b.units().stream())
                                .sorted()
                                .toList(),
                        products));
            }
        }
        return sides;
    }

    /** The cells are less, equal, greater and missing. */
    private static double gain(ContrastSample sample, double[] left, double[] right) {
        int[] rows = new int[8];
        for (int place = 0; place < left.length; place++) {
            int cell = (left[place] <= right[place] ? 2 : 0) + (left[place] >= right[place] ? 4 : 0);
            rows[cell + (sample.isYes(place) ? 1 : 0)]++;
        }
        return sample.cell(rows[1], rows[0])
                + sample.cell(rows[3], rows[2])
                + sample.cell(rows[5], rows[4])
                + sample.cell(rows[7], rows[6]);
    }

    /** A region for less, one for equal and one for greater. */
    public Proposal proposal(Screening survey) {
        List<Region> regions = List.of(
                Region.of(new Condition.Less(0, 1)),
                Region.of(new Condition.Same(0, 1)),
                Region.of(new Condition.Less(1, 0)));
        return Proposal.of(
                new Feature(regions, List.of(Member.of(left, right))),
                cost + survey.settings().number("feature-cost"));
    }
}
