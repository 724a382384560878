package lamina.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lamina.cli.Run;
import lamina.engine.compile.BuiltInRules;
import lamina.engine.compile.FactTypes;
import lamina.engine.compile.RuleBase;
import lamina.expert.apply.Default;
import lamina.fit.bins.Layout;
import lamina.table.read.Numeral;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the examples of the expert's pages, and holds their lists to the code. */
class ExpertDocsTest {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(drl|diff|console) ?(\\S*)\\n(.*?)^```");

    @TempDir
    Path folder;

    private static String page(String name) throws IOException {
        return Files.readString(Path.of("docs", name));
    }

    /** A drl block is added to the file that it names, and a diff block edits it. In a console block, a command prints the lines beneath it. */
    @ParameterizedTest
    @ValueSource(strings = {"tutorial.md", "knowledge.md", "settings.md", "hard-concepts.md", "editing-rules.md"})
    void theExamplesPrintWhatThePageShows(String name) throws IOException {
        List<MatchResult> blocks = BLOCK.matcher(page(name)).results().toList();
        assertThat(blocks).isNotEmpty();
        for (MatchResult block : blocks) {
            if (block.group(1).equals("drl")) {
                Files.writeString(
                        folder.resolve(block.group(2)),
                        block.group(3),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.APPEND);
                continue;
            } else if (block.group(1).equals("diff")) {
                Path file = folder.resolve(block.group(2));
                String before = block.group(3).replaceAll("(?m)^\\+.*\n|^[- ]", "");
                String after = block.group(3).replaceAll("(?m)^-.*\n|^[+ ]", "");
                assertThat(file).content().containsOnlyOnce(before);
                Files.writeString(file, Files.readString(file).replace(before, after));
                continue;
            }
            String printed = "";
            for (String line : block.group(3).split("\n")) {
                if (line.startsWith("$ ")) {
                    printed = run(line.substring(2).split(" "), block.group(3).contains("  in rule "))
                            .replaceAll("\\s+", " ");
                } else {
                    assertThat(printed)
                            .containsPattern(Arrays.stream(
                                            line.strip().replaceAll("\\s+", " ").split("\\.\\.\\."))
                                    .map(Pattern::quote)
                                    .collect(Collectors.joining(".*")));
                }
            }
        }
    }

    private String run(String[] words, boolean refused) throws IOException {
        Path last = folder.resolve(words[words.length - 1]);
        if (words[0].equals("sed")) {
            String[] edit = words[2].split("/");
            Files.writeString(last, Files.readString(last).replace(edit[1], edit[2]));
            return "";
        }
        Run run = Run.lamina(Arrays.stream(words)
                .skip(1)
                .takeWhile(word -> !word.equals(">"))
                .map(word -> word.matches(".*\\.(csv|drl|json)|my-rules") ? folder.resolve(word) : word)
                .toArray());
        if (List.of(words).contains(">")) {
            Files.writeString(last, run.ok());
        }
        return refused ? run.refusal() : run.ok();
    }

    @Test
    void everySettingIsListedWithItsDefaults() throws IOException {
        Map<String, List<String>> defaults = new TreeMap<>();
        RuleBase rules = new RuleBase(BuiltInRules.FILES);
        for (String effort : List.of("quick", "normal", "deep")) {
            try (Session session = SessionSetup.open(
                    rules,
                    List.of(),
                    new SearchOptions("auto", effort, Layout.NONE, List.of(), 0, Map.of(), round -> {}, null))) {
                session.facts(Default.class)
                        .forEach(known -> defaults.computeIfAbsent(known.name(), unused -> new ArrayList<>())
                                .add(
                                        known.value() instanceof Double number && number != Math.rint(number)
                                                ? Numeral.spell(number)
                                                : known.value().toString()));
            }
        }
        List<String> expected = defaults.entrySet().stream()
                .map(known -> known.getKey() + ": "
                        + (Set.copyOf(known.getValue()).size() == 1
                                ? known.getValue().get(0)
                                : String.join(", ", known.getValue())))
                .toList();
        assertThat(Pattern.compile("(?m)^\\| `([a-z-]+)` \\| ([^|]+) \\|")
                        .matcher(page("settings.md"))
                        .results()
                        .map(row -> row.group(1) + ": " + row.group(2)))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void everyFactIsListedAndShown() throws IOException {
        String pages = page("knowledge.md") + page("settings.md");
        FactTypes.INSERTED.forEach(fact ->
                assertThat(pages).contains("`" + fact.getSimpleName() + "(", "new " + fact.getSimpleName() + "("));
        FactTypes.MATCHED.forEach(fact -> assertThat(pages).contains("`" + fact.getSimpleName() + "`"));
    }
}
