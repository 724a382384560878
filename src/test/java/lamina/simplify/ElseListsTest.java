package lamina.simplify;

import static lamina.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import lamina.Rows;
import lamina.fit.Block;
import lamina.fit.Proposal;
import lamina.fit.Studies;
import lamina.fit.Study;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.provenance.Level;
import lamina.select.Accepted;
import lamina.select.Candidate;
import lamina.select.Evaluation;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Whatever list of regions a search might form, its simpler forms keep what they promise. */
class ElseListsTest {
    private static final Study STUDY = Studies.of(Rows.of(
            "n,m,t,y",
            400,
            0,
            (random, at) -> row(
                    random.nextInt(8) == 0 ? null : (Object) random.nextInt(5),
                    random.nextInt(4),
                    random.nextInt(8) == 0 ? null : "abc".substring(at % 3, at % 3 + 1),
                    at % 3 + random.nextGaussian())));

    private static Region region(Random random) {
        List<Condition> tests = new ArrayList<>();
        double low = random.nextInt(3);
        switch (random.nextInt(5)) {
            case 0 -> tests.add(new Condition.Between(0, null, low, random.nextBoolean()));
            case 1 -> tests.add(new Condition.Between(0, low, low + 1, random.nextBoolean()));
            case 2 -> tests.add(new Condition.Among(0, List.of(), true));
            default -> {}
        }
        switch (random.nextInt(3)) {
            case 0 -> tests.add(new Condition.Exactly(1, random.nextInt(4)));
            case 1 -> tests.add(new Condition.Between(1, low, null, false));
            default -> {}
        }
        if (random.nextBoolean()) {
            tests.add(
                    new Condition.Among(2, List.of("a", "b").subList(0, 1 + random.nextInt(2)), random.nextBoolean()));
        }
        return new Region(tests);
    }

    private record Fitted(Accepted feature, Evaluation evaluation) {}

    private static Fitted fitted(long seed) {
        Random random = new Random(seed);
        Proposal list = Proposal.of(
                new Feature(
                        Stream.generate(() -> region(random))
                                .limit(2 + random.nextInt(3))
                                .toList(),
                        List.of(Member.of(new Term.Input("n"), new Term.Input("m"), new Term.Input("t")))),
                0);
        Evaluation evaluation =
                new Evaluation(STUDY).fittedAs(STUDY.start().plus(List.of(STUDY.block(list)), block -> true));
        return new Fitted(new Accepted(Candidate.unpriced(list, Level.PATTERN, "pls0", evaluation), 0, 1), evaluation);
    }

    private static double[] parts(Block block) {
        double[] scores = new double[STUDY.variables().rows()];
        block.design().addTo(scores, block.utilities(), 1);
        return scores;
    }

    @Property(tries = 300, seed = "1")
    void conjunctionsGiveEveryRowWhatTheListGaveIt(@ForAll long seed) {
        Fitted list = fitted(seed);
        List<Simpler> forms = ElseLists.untangled(list.feature, list.evaluation);
        assertThat(forms)
                .hasSize(Conjunctions.overlap(list.feature.candidate().feature().regions()) ? 1 : 0);
        for (Simpler plain : forms) {
            assertThat(parts(plain.form())).isEqualTo(parts(plain.before()));
            assertThat(Conjunctions.overlap(plain.form().proposal().feature().regions()))
                    .isFalse();
        }
    }

    @Property(tries = 300, seed = "2")
    void aLimitHoldsOnceItIsImposed(@ForAll long seed) {
        Fitted list = fitted(seed);
        TableLimit limit = new TableLimit(2, 60);
        List<Simpler> forms = limit.imposed(list.feature, list.evaluation);
        Block left = forms.isEmpty()
                ? list.evaluation.fit().blocks().get(0)
                : forms.get(0).form();
        assertThat(left == null || !limit.broken(left, list.evaluation)).isTrue();
    }
}
