package lamina.simplify;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import lamina.fit.Block;
import lamina.fit.Proposal;
import lamina.fit.WholeTables;
import lamina.fit.bins.Scale;
import lamina.fit.sums.Vectors;
import lamina.model.Curve;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.select.Accepted;
import lamina.select.Evaluation;

/** Says a curve over a few whole numbers as a table of steps. */
public final class Steps {
    private Steps() {}

    /** With the steps joined that differ by less than so many nats a number. Nothing for any other feature. */
    public static List<Simpler> of(Accepted feature, Evaluation evaluation, double price) {
        return Simpler.block(feature, evaluation)
                .flatMap(block -> table(block, evaluation))
                .flatMap(table -> joined(feature, evaluation, table, price))
                .stream()
                .toList();
    }

    private static boolean counts(Feature feature, Evaluation evaluation) {
        if (feature.curve() == null
                || !feature.members()
                        .equals(List.of(
                                Member.of(feature.members().get(0).axes().get(0))))
                || !feature.regions().get(feature.regions().size() - 1).equals(Region.of(Curve.ANY_NUMBER))) {
            return false;
        }
        Scale scale = scale(feature, evaluation);
        return scale.exact()
                && scale.size() <= ElseLists.LONGEST
                && IntStream.range(0, scale.size())
                        .allMatch(code -> scale.point(code) instanceof Double number && number == Math.rint(number));
    }

    private static Scale scale(Feature feature, Evaluation evaluation) {
        return evaluation
                .study()
                .variables()
                .of(feature.members().get(0).axes().get(0))
                .scale();
    }

    /** A region for each value, with the utility that the curve gives it; nothing for any other feature. */
    static Optional<Block> table(Block block, Evaluation evaluation) {
        Proposal old = block.proposal();
        if (!counts(old.feature(), evaluation)) {
            return Optional.empty();
        }
        Scale scale = scale(old.feature(), evaluation);
        Proposal table = WholeTables.of(
                old.feature().members(), evaluation.study().variables(), Integer.MAX_VALUE, old.cost(), old.weak());
        int outputs = evaluation.outputs();
        double[] utilities = new double[table.feature().cells() * outputs];
        Arrays.setAll(
                utilities,
                at -> Vectors.dot(
                        old.feature().shares(new Object[] {scale.point(at / outputs)}),
                        Vectors.output(block.utilities(), at % outputs, outputs)));
        return Optional.of(evaluation
                .study()
                .counted(table)
                .standingFor(block, utilities, evaluation.fit().evidence()));
    }

    private static Optional<Simpler> joined(Accepted feature, Evaluation evaluation, Block table, double price) {
        RegionPool pool = new RegionPool(table, evaluation.fit());
        for (boolean more = true; more; ) {
            more = pool.take(pool.pairs(), move -> move.costEach() < price);
        }
        return pool.blank()
                ? Optional.empty()
                : Simpler.of(
                        feature,
                        evaluation,
                        pool.proposal(),
                        pool.utilities(),
                        "a curve as " + pool.parts().size() + " steps");
    }
}
