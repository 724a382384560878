package lamina.batch;

import java.util.ArrayList;
import java.util.List;
import lamina.batch.rows.TextSums;
import lamina.fit.Posterior;
import lamina.fit.Prior;
import lamina.fit.sums.BandMatrix;
import lamina.fit.sums.Hessian;
import lamina.model.InputColumn;
import lamina.model.wording.Wording;
import lamina.select.Described;
import lamina.table.Names;

/**
 * One text of a column, whose rows the features fit badly.
 *
 * @param code its place among the column's texts; {@code coded} is the column's among the coded designs
 * @param cost of naming it, in nats
 * @param assurance about what a utility of its own would gain on all rows, less that cost
 */
public record OutlyingText(String column, String text, int coded, int code, long rows, double cost, double assurance)
        implements Described {
    /** Those of any assurance above 0. It makes one pass. */
    static List<OutlyingText> in(JointFit fit) {
        BatchStudy study = fit.study();
        int first = study.model().effects().size();
        int outputs = study.loss().outputs();
        int all =
                study.texts().stream().mapToInt(input -> input.values().size()).sum();
        if (all == 0) {
            return List.of();
        }
        TextSums sums = TextSums.of(study.rows(), fit.scores(), first, all);
        double[] totals = fit.parabola().hessian(0, 0, outputs, fit.scale()).totals();
        double cost = Math.log(all * (double) outputs);
        List<OutlyingText> found = new ArrayList<>();
        for (int column = 0, at = 0; column < study.texts().size(); column++) {
            InputColumn input = study.texts().get(column);
            for (int code = 0; code < input.values().size(); code++) {
                double best = 0;
                for (int k = 0; k < outputs; k++, at++) {
                    best = Math.max(best, gain(sums, at, totals[k], fit.scale()));
                }
                if (best > cost) {
                    long rows = study.totals().support().get(first + column)[code];
                    found.add(new OutlyingText(
                            input.name(), input.values().get(code), first + column, code, rows, cost, best - cost));
                }
            }
        }
        return found;
    }

    /** At most the robust score statistic, so that neither one outlier nor one group can single a text out. */
    private static double gain(TextSums sums, int at, double total, double scale) {
        double gradient = sums.gradient()[at];
        double curvature = scale * sums.curvature()[at];
        BandMatrix own = new BandMatrix(1, 0);
        own.add(0, 0, curvature);
        Hessian hessian = new Hessian(new BandMatrix[] {own}, new double[][] {{curvature}}, new double[] {total});
        return Math.min(
                new Posterior(hessian, Prior.independent(1), 1).gain(new double[] {scale * gradient}),
                gradient * gradient / (2 * sums.squares()[at] + Double.MIN_NORMAL));
    }

    @Override
    public String describe() {
        return Wording.text(column) + " = " + Wording.text(text) + " stands out in " + Names.count(rows, "row") + "; "
                + Described.assurance(assurance);
    }
}
