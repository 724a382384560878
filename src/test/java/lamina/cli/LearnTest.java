package lamina.cli;

import static lamina.cli.Run.lamina;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.Made;
import lamina.model.Effect;
import lamina.model.provenance.Level;
import lamina.table.Examples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LearnTest {
    @TempDir
    Path folder;

    @Test
    void theMainJobNamesTheLinesAndTheRule() {
        String summary = lamina("learn", "--domain", "domains/tic-tac-toe", "--out", folder.resolve("m.json"))
                .ok();
        assertThat(summary)
                .contains("8 triples", "x, x, x", "Merge patterns whose overlay raises assurance", "cross-validation");
        assertThat(lamina("why", folder.resolve("m.json"), "f1").ok())
                .contains("rules/recruit.drl:", "rules/merge.drl:", "rules/select.drl:");
    }

    @Test
    void aStepIsGoneWithItsRuleFile() throws IOException {
        Path rules = folder.resolve("rules");
        lamina("rules", "--copy", rules).ok();
        Examples boards =
                Made.letters(1000, 16, "abc", 1, (row, random) -> Made.draw(3 * Made.corners(row, 4) - 1, random));
        Supplier<List<Effect>> learn = () -> Lamina.learn(
                        boards,
                        new LearnOptions()
                                .method(LearnOptions.Method.PLS0)
                                .layout("grid:4x4")
                                .rulebase(rules)
                                .estimate(false))
                .effects();
        assertThat(learn.get()).anyMatch(effect -> effect.origin().level() == Level.GROUP);

        Files.delete(rules.resolve("closure.drl"));
        assertThat(learn.get())
                .noneMatch(effect -> effect.origin().level() == Level.GROUP)
                .anyMatch(effect -> effect.origin().level() == Level.CLASS);

        Files.delete(rules.resolve("overlay.drl"));
        Files.delete(rules.resolve("merge.drl"));
        assertThat(learn.get())
                .isNotEmpty()
                .allMatch(effect -> effect.feature().specifiers().size() == 1);

        Files.delete(rules.resolve("cluster.drl"));
        Files.delete(rules.resolve("effects.drl"));
        assertThat(learn.get()).isEmpty();
    }

    @Test
    void copyingRulesNeverReplacesAnEditedFile() throws IOException {
        lamina("rules", "--copy", folder).ok();
        Files.writeString(folder.resolve("merge.drl"), "// mine");
        assertThat(lamina("rules", "--copy", folder).refusal()).contains("merge.drl", "would be lost");
        assertThat(folder.resolve("merge.drl")).hasContent("// mine");
    }

    @Test
    void rulesAreListedWithTheirPlaces() {
        assertThat(lamina("rules").ok())
                .containsPattern("rules/merge.drl:\\d+ +merge +Merge patterns whose overlay raises assurance");
    }

    @Test
    void wrongOptionsAreRefusedBeforeAnyWork() throws IOException {
        Path data = Files.copy(Path.of("domains/tic-tac-toe/data.csv"), folder.resolve("data.csv"));
        Path out = folder.resolve("m.json");
        assertThat(lamina("learn", "--out", out).refusal()).contains("needs a data file");
        assertThat(lamina("learn", data, "--out", data).refusal()).contains("data.csv");
        assertThat(lamina("learn", data, "--out", out, "--layout", "grid:4x4").refusal())
                .contains("16 places", "9 input columns");
        assertThat(lamina("learn", data, "--out", out, "--threshold", "positive")
                        .refusal())
                .contains("CLASS=P");
        assertThat(lamina("learn", data, "--out", out, "--threads", "0").refusal())
                .contains("--threads");
        assertThat(out).doesNotExist();
        assertThat(data).hasSameBinaryContentAs(Path.of("domains/tic-tac-toe/data.csv"));
    }
}
