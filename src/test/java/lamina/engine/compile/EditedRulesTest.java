package lamina.engine.compile;

import static lamina.cli.Run.lamina;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import lamina.model.file.ModelFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A copy of the built-in rules, from `rules --copy` to `diff`. */
class EditedRulesTest {
    private static final String IDLE = "\nrule \"%s\" when Primitive(numeric == true) then end\n";

    @TempDir
    Path folder;

    private Path copy;
    private Path data;

    @BeforeEach
    void copyTheRules() throws IOException {
        copy = folder.resolve("mine");
        lamina("rules", "--copy", copy).ok();
        data = Files.writeString(
                folder.resolve("data.csv"),
                lamina("generate", "loans", "--rows", 100).ok());
    }

    private Path learn(String name, Object... options) {
        Path model = folder.resolve(name + ".json");
        lamina(Stream.concat(Stream.of("learn", data, "--effort", "quick", "--out", model), Stream.of(options))
                        .toArray())
                .ok();
        return model;
    }

    private Path laterRows() throws IOException {
        return Files.writeString(
                folder.resolve("later.csv"),
                lamina("generate", "loans", "--rows", 60).ok());
    }

    private Path place(RuleFile file) {
        return copy.resolve(file.path().substring("rules/".length()));
    }

    private void edit(String from, String to) throws IOException {
        Path file = place(BuiltInRules.FILES.stream()
                .filter(any -> any.text().contains(from))
                .findFirst()
                .orElseThrow());
        Files.writeString(file, Files.readString(file).replace(from, to));
    }

    /** The lines of the section on rules, without the places. */
    private static List<String> rulesThatDiffer(Path before, Path after) {
        return lamina("diff", before, after)
                .ok()
                .lines()
                .dropWhile(line -> !line.equals("Rules:"))
                .skip(1)
                .takeWhile(line -> !line.isEmpty())
                .map(line -> line.strip().replaceFirst(" \\(\\S+:\\d+\\)$", ""))
                .toList();
    }

    @Test
    void diffNamesTheRulesThatWereChangedAddedAndRemoved() throws IOException {
        Path plain = learn("plain");
        edit("\"feature-cost\", 2.0", "\"feature-cost\", 2.5");
        String idle = RuleIndex.read(BuiltInRules.FILES).stream()
                .filter(rule -> rule.phase().equals("settle"))
                .findFirst()
                .orElseThrow()
                .text()
                .text();
        edit(idle, "");
        Files.writeString(copy.resolve("extra.drl"), IDLE.formatted("New"));
        Path edited = learn("edited", "--rulebase", copy);
        assertThat(rulesThatDiffer(plain, edited))
                .hasSize(5)
                .contains(
                        "- " + idle.lines().findFirst().orElseThrow(),
                        "- insert(new Default(\"feature-cost\", 2.0));",
                        "+ insert(new Default(\"feature-cost\", 2.5));",
                        "+ rule \"New\"")
                .anyMatch(line -> line.startsWith("~ rule "));
        assertThat(lamina("update", edited, laterRows(), "--out", folder.resolve("next.json"))
                        .refusal())
                .contains("--rulebase");
    }

    @Test
    void aCopyInSubfoldersLearnsTheSameAndDiffersInNothing() throws IOException {
        int number = 10;
        for (RuleFile file : BuiltInRules.FILES) {
            if (!file.path().endsWith("version.drl")) {
                Files.move(
                        place(file),
                        Files.createDirectories(copy.resolve(number++ + "/deep"))
                                .resolve("part.drl"));
            }
        }
        Files.writeString(Files.createDirectories(copy.resolve(".backup")).resolve("part.drl"), "not a rule");
        assertThat(BuiltInRules.readCopy(copy))
                .first()
                .extracting(RuleFile::path)
                .isEqualTo("mine/10/deep/part.drl");
        assertThat(lamina("diff", learn("plain"), learn("moved", "--rulebase", copy))
                        .ok())
                .startsWith("The models have the same");
    }

    @Test
    void diffNamesAnExpertsRulesWhateverTheirFileIsCalled() throws IOException {
        String kept = IDLE.formatted("Kept");
        Path first =
                learn("first", "--rules", Files.writeString(folder.resolve("1.drl"), kept + IDLE.formatted("Gone")));
        Path second = learn("second", "--rules", Files.writeString(folder.resolve("2.drl"), kept));
        Path changed = Files.writeString(folder.resolve("3.drl"), kept + "function int one() { return 1; }");
        assertThat(rulesThatDiffer(first, second)).containsExactly("- rule \"Gone\"");
        assertThat(rulesThatDiffer(second, first)).containsExactly("+ rule \"Gone\"");
        assertThat(rulesThatDiffer(second, learn("third", "--rules", changed)))
                .containsExactly("~ file 3.drl, outside its rules");
        assertThat(lamina("update", second, laterRows(), "--rules", changed, "--out", folder.resolve("next.json"))
                        .refusal())
                .contains("2.drl", "unchanged");
    }

    @Test
    void aRuleThatAModelOfFormat1DoesNotHoldIsNotCalledNew() {
        Path old = Path.of("src/test/resources/lamina/model/format-1.json");
        assertThat(ModelFile.load(old).provenance().rules().complete()).isFalse();
        assertThat(rulesThatDiffer(old, learn("plain")))
                .noneMatch(line -> line.startsWith("+ rule") || line.startsWith("~ file"))
                .anyMatch(line -> line.startsWith("More built-in rules may differ"));
    }

    @Test
    void aCopyOfAnotherVersionGetsOneMessageAndIsNotWrittenInto() throws IOException {
        Files.writeString(copy.resolve("old.drl"), "import lamina.gone.Helper;\nrule \"A\" when Gone() then end");
        Path version = Files.writeString(copy.resolve("version.drl"), "package lamina.rules.version1;");
        String refusal = lamina("check", "--rulebase", copy).refusal();
        assertThat(refusal).hasLineCount(1).contains("lamina rules --copy", "CHANGELOG.md");
        Files.delete(version);
        assertThat(lamina("learn", data, "--rulebase", copy).refusal()).isEqualTo(refusal);
        assertThat(lamina("rules", "--copy", copy).refusal()).contains("copy to a new folder");
        assertThat(version).doesNotExist();
    }

    @Test
    void copyingAgainKeepsAnEdit() throws IOException {
        lamina("rules", "--copy", copy).ok();
        edit("\"feature-cost\", 2.0", "\"feature-cost\", 2.5");
        assertThat(lamina("rules", "--copy", copy).refusal()).contains("would be lost");
    }
}
