package lamina.fit.sums;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import lamina.fit.bins.Variables;
import lamina.model.Curve;
import lamina.model.Feature;
import lamina.model.Member;

/** A feature's counts per region at every training row, in a form for the fitter's inner loops. */
public sealed interface Design extends Serializable permits SingleDesign, CountDesign, CurveDesign, ScoreDesign {
    static Design of(Feature feature, Variables variables) {
        return feature.members().size() < 4
                ? counted(feature, variables)
                : variables.designs().get(feature, () -> counted(feature, variables));
    }

    private static Design counted(Feature feature, Variables variables) {
        Curve curve = feature.curve();
        if (curve != null) {
            List<CurveDesign> each = feature.members().stream()
                    .map(member -> CurveDesign.of(feature, curve, member, variables))
                    .toList();
            return each.size() == 1 && feature.members().get(0).sign() == 1
                    ? each.get(0)
                    : CountDesign.ofCurves(feature.members(), each);
        }
        Workers.stopIfClosed();
        RegionLocator locator = new RegionLocator(feature.regions(), variables);
        int regions = feature.regions().size();
        List<Member> members = feature.members();
        if (members.size() == 1 && members.get(0).sign() == 1) {
            return SingleDesign.of(locator.of(members.get(0)), variables.rows(), regions);
        }
        List<long[]> boxes =
                members.stream().map(locator::box).takeWhile(Objects::nonNull).toList();
        CountDesign counted = boxes.size() == members.size()
                ? CountDesign.of(members, boxes, variables.rows())
                : CountDesign.of(members, locator::of, variables.rows(), regions);
        return members.stream().allMatch(member -> member.sign() > 0)
                ? counted
                : counted.signed(() -> of(
                        new Feature(
                                feature.regions(),
                                members.stream()
                                        .map(member -> new Member(member.axes(), 1))
                                        .toList()),
                        variables));
    }

    int regions();

    /** The steps that one pass over it takes. */
    long size();

    /** Adds its part to every row's scores. Utilities and scores hold one number per output, side by side. */
    void addTo(double[] scores, double[] utilities, int outputs);

    /** For each region and output, the sum over rows of the count times the row's value. */
    double[] gather(double[] values, int outputs);

    Hessian curvature(Evidence evidence);

    /** One region's count at every row. */
    default double[] counts(int region, int rows) {
        double[] counts = new double[rows];
        double[] one = new double[regions()];
        one[region] = 1;
        addTo(counts, one, 1);
        return counts;
    }

    /** For each region the rows with a member in it, and last the rows with one in any; each row as often as it is counted. */
    long[] support(double[] counts);
}
