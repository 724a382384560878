package lamina.engine.compile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import lamina.LearnOptions;
import lamina.Learner;
import lamina.cli.Run;
import lamina.model.Model;
import lamina.model.file.ModelFile;
import lamina.table.Dataset;
import lamina.table.ReadOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Learners with different rules share a process, even if their rules, types and functions have the same names. */
class TwoLearnersTest {
    @TempDir
    Path folder;

    private LearnOptions vetoing(String column, String field) throws IOException {
        Path rules = Files.createDirectories(folder.resolve(column)).resolve("mine.drl");
        Files.writeString(rules, """
                declare Ban FIELD : String end
                function String banned() { return "COLUMN"; }
                rule "State" when then insert(new Ban(banned())); end
                rule "Refuse" when Ban($name : FIELD) $c : Candidate()
                then foreach (read : $c.columns) { if (read.equals($name)) { insert(new Veto($c, "no")); } } end
                """.replace("FIELD", field).replace("COLUMN", column));
        return new LearnOptions().rules(rules).effort(LearnOptions.Effort.QUICK).threads(2);
    }

    @Test
    void eachLearnsWhatItWouldAloneInTurnAndAtOnce() throws Exception {
        Path rows = Files.writeString(
                folder.resolve("data.csv"), "a,b,y\n" + "p,p,yes\nq,q,no\n".repeat(30) + "p,q,no\nq,p,no\n");
        Dataset data = Dataset.read(rows, new ReadOptions());
        Path copy = folder.resolve("copy");
        Run.lamina("rules", "--copy", copy).ok();
        List<LearnOptions> options =
                List.of(vetoing("a", "column"), vetoing("b", "name").rulebase(copy));
        List<Learner> learners = options.stream().map(Learner::new).toList();
        List<Model> inTurn =
                learners.stream().map(learner -> learner.learn(data)).toList();
        assertThat(inTurn.get(0).columns()).containsExactly("b");
        assertThat(inTurn.get(1).columns()).containsExactly("a");

        // Other rules come between, so that both compile anew.
        assertThat(new Learner(new LearnOptions()).check(data)).isEmpty();
        CyclicBarrier together = new CyclicBarrier(2);
        ExecutorService threads = Executors.newFixedThreadPool(2);
        try {
            List<Future<Model>> atOnce = threads.invokeAll(options.stream()
                    .<Callable<Model>>map(own -> () -> {
                        together.await();
                        return new Learner(own).learn(data);
                    })
                    .toList());
            for (int at = 0; at < 2; at++) {
                assertThat(ModelFile.text(atOnce.get(at).get())).isEqualTo(ModelFile.text(inTurn.get(at)));
            }
        } finally {
            threads.shutdownNow();
        }
    }
}
