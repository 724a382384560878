package example;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import lamina.search.BestFirst;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The examples of docs/adding-a-domain.md. */
class OwnDomainsTest {
    @Test
    void aTrainedSearchExpandsFarFewerStatesThanABlindOne() {
        List<Integer> stack = List.of(3, 6, 1, 5, 7, 0, 2, 4);
        BestFirst.Result<List<Integer>> trained = Pancakes.trainAndSolve(stack);
        BestFirst.Result<List<Integer>> blind = new BestFirst<>(new Pancakes(), state -> 0, 1, 100_000).solve(stack);
        assertThat(trained.solved()).isTrue();
        assertThat(100 * trained.expanded()).isLessThan(blind.expanded());
    }

    @Test
    void selfPlayBeatsAPlayerWithoutAnEvaluation() {
        assertThat(PawnRace.trainAndPlay()).isGreaterThan(0.7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Pancakes", "PawnRace"})
    void theManualShowsThisVeryProgram(String name) throws IOException {
        assertThat(Files.readString(Path.of("docs/adding-a-domain.md")))
                .contains(Files.readString(Path.of("src/test/java/example", name + ".java")));
    }
}
