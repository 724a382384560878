package lamina.export;

import static lamina.explain.Samples.column;
import static lamina.explain.Samples.is;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import lamina.explain.Samples;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Region;
import org.apache.commons.lang3.StringUtils;
import org.drools.base.util.Drools;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs on the classic engine, and under the profile {@code drools-engine} on the executable model. */
@Tag("drools-engine")
class DrlExportTest {
    private final Engine session = new PlainSession();

    @Test
    void theRulesPredictWhatLaminaDoes() throws Exception {
        Trials.randomModel(session, Trials.seed(target -> target.threshold() != null), 25);
        NumberTrials.all(session);
        Trials.newValues(session);
        Trials.operations(session);
        Trials.cells(session);
        Trials.reading(session);
        Trials.unreadable(session);
    }

    @Test
    void cellsAreReadAsPredictReadsThem() throws Exception {
        CellTrials.all(session);
    }

    @Test
    void aLargeFeatureIsSpreadOverMethodsThatJavaAccepts() throws Exception {
        LargeTrials.manyMembers(session, 1);
        LargeTrials.manyCategories(session, 300);
    }

    @Test
    void theDocumentedProgramRuns(@TempDir Path folder) throws Exception {
        assertThat(Drools.hasMvel()).isNotEqualTo(Boolean.getBoolean("executableModel"));
        Feature basic = new Feature(List.of(Region.of(is(0, "basic"))), List.of(Member.of(column("plan"))));
        Model model = Samples.model(
                Samples.target("stays", "leaves"),
                List.of(Samples.text("plan", List.of("basic", "gold"))),
                List.of(Samples.effect(1, basic, region -> Samples.utility(9))));
        Path rules = Files.writeString(folder.resolve("model.drl"), DrlExport.of(model, List.of()));
        String code = StringUtils.substringBetween(Files.readString(Path.of("docs/exports.md")), "```java\n", "```");
        String[] parts = code.split("\n\n", 2);
        Path source = Files.writeString(
                folder.resolve("Scoring.java"),
                parts[0] + "\npublic class Scoring { public static Object score(Path file) throws Exception {\n"
                        + parts[1].replace("Path.of(\"model.drl\")", "file") + "return result; } }");
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            Map<?, ?> result = (Map<?, ?>)
                    loader.loadClass("Scoring").getMethod("score", Path.class).invoke(null, rules);
            assertThat(result.get("prediction")).isEqualTo("leaves");
        }
    }
}
