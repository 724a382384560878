package lamina.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.cli.Run;
import lamina.table.ReadOptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One table on which why-not gives each of its answers. */
class WhyNotTest {
    @TempDir
    static Path folder;

    private static Path data;
    private static Path rules;
    private static Path model;

    @BeforeAll
    static void learn() throws IOException {
        Random random = new Random(3);
        StringBuilder rows = new StringBuilder("a,b,c,d,e,f,g,secret,copy,noise,y\n");
        for (int row = 0; row < 300; row++) {
            int[] x = random.ints(10, 0, 2).toArray();
            x[8] = random.nextInt(10) == 0 ? x[8] : x[0] & x[1];
            double y =
                    8 * (x[0] & x[1]) + 6 * (x[2] ^ x[3]) + 3 * (x[4] ^ x[5] ^ x[6]) + 2 * x[7] + random.nextGaussian();
            rows.append(Arrays.stream(x).mapToObj(value -> value + ",").collect(Collectors.joining()))
                    .append(y)
                    .append("\n");
        }
        data = Files.writeString(folder.resolve("data.csv"), rows);
        rules = Files.writeString(folder.resolve("mine.drl"), """
                rule "Secret" when then insert(new Forbid("secret")); end
                rule "Pair" when $c : Candidate(columns contains "c", columns contains "d") then insert(new Veto($c, "not these")); end
                rule "Short" when then insert(new Setting("max-arity", 2)); insert(new Setting("max-layers", 1)); insert(new Setting("max-weak-arity", 0)); end
                """);
        model = folder.resolve("model.json");
        Lamina.save(
                Lamina.learn(
                        data,
                        new ReadOptions(),
                        new LearnOptions().rules(rules).estimate(false).effort(LearnOptions.Effort.QUICK)),
                model);
    }

    private static String whyNot(String columns) {
        return Run.lamina("why-not", model, data, columns, "--rules", rules).ok();
    }

    @Test
    void aRuleThatRefusesTheColumnsComesFirst() {
        assertThat(whyNot("c,d"))
                .startsWith("Refused by rule \"Pair\" at mine.drl:2: not these.")
                .doesNotContain("never reached");
        assertThat(whyNot("secret,a")).startsWith("Refused by rule \"Secret\" at mine.drl:1");
    }

    @Test
    void withoutTheRulesTheModelRemembersThem() {
        assertThat(Run.lamina("why-not", model, data, "c,d").ok()).contains("rule \"Pair\" at mine.drl:2 refused them");
        assertThat(Run.lamina("why-not", model, data, "a,secret").ok())
                .contains("rule \"Secret\" at mine.drl:1 refused them");
        assertThat(Run.lamina("why-not", model, data, "noise").ok()).contains("Give the same with --rules");
    }

    @Test
    void otherwiseTheEvidenceAnswers() {
        assertThat(whyNot("a,b")).startsWith("They do form a pattern, in f1");
        assertThat(whyNot("copy")).startsWith("Already explained by f1");
        assertThat(whyNot("noise")).containsPattern("^Too little evidence: \\d+\\.\\d nats are missing");
        assertThat(whyNot("e,f,g")).startsWith("The search never reached them").contains("Together");
    }

    @Test
    void anEquationThatNoTableShowsIsNotTakenForTooLittleEvidence() throws IOException {
        Random random = new Random(1);
        StringBuilder rows = new StringBuilder("a,b,c,d,y\n");
        for (int row = 0; row < 300; row++) {
            int[] x = random.ints(4, 0, 40).toArray();
            Arrays.stream(x).forEach(value -> rows.append(value).append(','));
            rows.append((x[0] + x[1] + 2 * x[2]) % 5 == 2 ? "yes\n" : "no\n");
        }
        Path sums = Files.writeString(folder.resolve("sums.csv"), rows);
        Path missed = folder.resolve("missed.json");
        LearnOptions options =
                new LearnOptions().method(LearnOptions.Method.PLS1).estimate(false);
        Lamina.save(Lamina.learn(sums, new ReadOptions(), options), missed);
        assertThat(Run.lamina("why-not", missed, sums, "a,b,c").ok())
                .startsWith("The search never reached them")
                .contains("((a + b + 2 * c) modulo 5) equals 2", "Derived");
        assertThat(Run.lamina("why-not", missed, sums, "a,b,d").ok()).startsWith("Too little evidence");
    }

    @Test
    void aMisspeltColumnIsRefused() {
        assertThat(Run.lamina("why-not", model, data, "a,noice").refusal()).contains("Did you mean \"noise\"?");
    }
}
