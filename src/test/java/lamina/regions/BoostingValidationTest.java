package lamina.regions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import lamina.Made;
import lamina.fit.Fit;
import lamina.fit.Guidance;
import lamina.fit.Proposal;
import lamina.fit.Restriction;
import lamina.fit.Studies;
import lamina.fit.Study;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Term;
import lamina.table.Examples;
import org.junit.jupiter.api.Test;

class BoostingValidationTest {
    @Test
    void manyRowsInFewGroupsAreJudgedOnMoreThanOneGroup() {
        Examples rows = Made.numbers(8000, 2, 1, (x, random) -> x[0] * x[1] + random.nextGaussian());
        int[] sites = IntStream.range(0, rows.rows()).map(row -> row % 4).toArray();
        Study study = Studies.of(new Examples(rows.inputs(), rows.target(), rows.weights(), sites, Map.of()));
        BoostingValidation tried = BoostingValidation.tried(study, study.start(), 2);
        assertThat(tried.error()).isBetween(0.1, tried.gain());
    }

    @Test
    void correctionsCutAlongTheSumThatAFeatureReads() {
        Examples rows = Made.numbers(600, 2, 1, (x, random) -> Math.sin(3 * (x[0] + x[1])) + random.nextGaussian() / 4);
        Study study = Studies.of(rows);
        Term sum = new Term.Apply(
                Op.ADD,
                rows.inputs().names().stream().<Term>map(Term.Input::new).toList());
        Feature sign =
                new Feature(List.of(Region.of(new Condition.Between(0, 0.0, null, false))), List.of(Member.of(sum)));
        Fit fit = study.start().plus(List.of(study.block(Proposal.of(sign, 0))), block -> true);
        assertThat(axes(study, fit)).contains(sum);
        assertThat(axes(study, study.start())).isNotEmpty().doesNotContain(sum);
        assertThat(axes(Studies.of(rows, Map.of("max-arity", 1)), fit))
                .isNotEmpty()
                .doesNotContain(sum);

        Study restricted = study.guidedBy(new Guidance() {
            @Override
            public Restriction restriction(Feature feature) {
                return feature.members().get(0).axes().contains(sum.parts().get(0)) ? (values, unused) -> values : null;
            }
        });
        assertThat(axes(restricted, fit)).containsOnly(sum.parts().get(1));
    }

    private static List<Term> axes(Study study, Fit fit) {
        return new BoostingValidation(study, fit, 0.3, 10, 0, 0)
                .proposals().stream()
                        .flatMap(proposal -> proposal.feature().members().get(0).axes().stream())
                        .toList();
    }
}
