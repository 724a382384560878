package lamina.pls0.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.Made;
import lamina.fit.Screening;
import lamina.fit.Studies;
import lamina.model.Condition;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.PlainEvaluator;
import lamina.model.Region;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.Utility;
import lamina.pls0.Superposition;
import org.junit.jupiter.api.Test;

/** The worked numbers of Rendell's 1985 paper, under its own formula. */
class PaperTest {
    /** CLUSTER's discrimination assurance D on a table whose lines hold the coordinates, then g, then N. */
    private static double assurance(int[]... table) {
        int arity = table[0].length - 2;
        List<List<String>> rows = new ArrayList<>();
        for (int[] line : table) {
            for (int i = 0; i < line[arity + 1]; i++) {
                rows.add(Stream.concat(
                                Arrays.stream(line, 0, arity).mapToObj(String::valueOf),
                                Stream.of(i < line[arity] ? "won" : "lost"))
                        .toList());
            }
        }
        List<String> header =
                IntStream.rangeClosed(0, arity).mapToObj(axis -> "e" + axis).toList();
        Screening screening = Studies.first(Studies.of(Made.of(header, rows), Map.of("assurance", "paper")));
        double total = 0;
        for (Superposition pattern = Superposition.unsplit(screening, screening.axes());
                pattern.trySplit().assurance() > 0;
                pattern = pattern.after(pattern.trySplit())) {
            total += pattern.trySplit().assurance();
        }
        return total;
    }

    @Test
    void utilitiesOfAFifthAndAHundredthAreAssuredlyDissimilar() {
        assertThat(assurance(new int[] {0, 20, 100}, new int[] {1, 1, 100})).isCloseTo(2.805, within(0.0005));
    }

    @Test
    void aTenthOfTheSampleStillGivesHighCredibility() {
        assertThat(PaperTally.dissimilarity(2, 10, 0.1, 10)).isCloseTo(2.446, within(0.0005));
    }

    @Test
    void ofFigureSixOnlyTheCentreOverlayIsSupported() {
        assertThat(assurance(new int[] {0, 1, 1, 3, 5}, new int[] {1, 0, 1, 1, 4}, new int[] {1, 1, 0, 3, 8}))
                .isZero();
        assertThat(assurance(new int[] {0, 1, 4, 13}, new int[] {1, 0, 2, 12}, new int[] {1, 1, 5, 13}))
                .isCloseTo(0.298, within(0.0005));
        assertThat(assurance(new int[] {0, 1, 4, 11}, new int[] {1, 0, 4, 16}, new int[] {1, 1, 4, 11}))
                .isZero();
    }

    @Test
    void aFeatureSumsTheDescriptorOverItsMembers() {
        Region friends =
                Region.of(new Condition.Between(0, 0.0, null, false), new Condition.Between(1, 0.0, null, false));
        List<Member> pairs = Stream.of("e10 e14", "e16 e19", "e22 e26")
                .map(pair -> Member.of(new Term.Input(pair.split(" ")[0]), new Term.Input(pair.split(" ")[1])))
                .toList();
        List<Utility> utilities = Stream.of(0.1, 0.001)
                .map(u -> new Utility(List.of(u), List.of(1.0), 0))
                .toList();
        Effect adjacency =
                new Effect("f1", new Feature(List.of(friends, Region.of()), pairs), utilities, null, 1, false);
        List<InputColumn> squares = adjacency.feature().columns().stream()
                .map(name -> new InputColumn(name, InputColumn.Type.NUMBER, List.of(), null))
                .toList();
        Target utility = new Target("u", List.of(), List.of(0.0), null, Target.Link.IDENTITY);
        Model model = new Model(utility, squares, new Utility(List.of(0.0), List.of(1.0), 0), List.of(adjacency), null);
        Map<String, Double> board = Map.of("e10", -1.0, "e14", 0.0, "e16", 1.0, "e19", 1.0, "e22", 1.0, "e26", 1.0);
        assertThat(PlainEvaluator.outputs(model, board::get)[0]).isCloseTo(0.201, within(1e-12));
    }
}
