package lamina.engine.compile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lamina.cli.Run;
import org.junit.jupiter.api.Test;

/** Holds the table of contents and the reference of facts to the built-in rules. */
class RuleReferenceTest {
    private static final Set<String> WORDS = BuiltInRules.FILES.stream()
            .flatMap(file -> Token.of(file.text()).stream())
            .filter(Token::isWord)
            .map(Token::text)
            .collect(Collectors.toSet());

    private static List<String> found(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(hit -> hit.group(1))
                .toList();
    }

    /** The fields and methods that the page lists for each type. */
    private static Map<String, List<String>> reference() throws IOException {
        return Pattern.compile("(?m)^\\| `(\\w+)` \\|.*\\|(.*)\\|$")
                .matcher(Files.readString(Path.of("docs/editing-rules.md")))
                .results()
                .collect(Collectors.toMap(row -> row.group(1), row -> found("`(\\w+)`", row.group(2))));
    }

    private static List<String> methods(String type) {
        return Imports.implicit(type).stream()
                .flatMap(known -> Arrays.stream(known.getMethods()))
                .filter(method -> method.getDeclaringClass().getName().startsWith("lamina."))
                .map(Method::getName)
                .toList();
    }

    @Test
    void theReferenceHasEveryTypeThatTheRulesName() throws IOException {
        assertThat(reference().keySet())
                .as("the rows of docs/editing-rules.md")
                .containsExactlyInAnyOrderElementsOf(WORDS.stream()
                        .filter(word -> Character.isUpperCase(word.charAt(0))
                                && Imports.implicit(word).isPresent())
                        .toList());
    }

    @Test
    void theReferenceHasEveryFieldAndMethodThatTheRulesUse() throws IOException {
        Set<String> unlisted = new HashSet<>();
        Map<String, List<String>> reference = reference();
        reference.forEach((type, listed) -> {
            assertThat(listed).as("the row of " + type).isSubsetOf(methods(type));
            methods(type).stream().filter(WORDS::contains).forEach(unlisted::add);
        });
        reference.values().forEach(listed -> listed.forEach(unlisted::remove));
        assertThat(unlisted)
                .as("fields and methods that docs/editing-rules.md lacks")
                .isEmpty();
    }

    @Test
    void theFilesAreListedInTheOrderOfTheTableOfContents() throws IOException {
        List<String> contents = found("\\[`(\\w+\\.drl)`", Files.readString(Path.of("rules/README.md")));
        assertThat(BuiltInRules.FILES.stream().map(file -> file.path().substring("rules/".length())))
                .containsExactlyInAnyOrderElementsOf(contents);
        assertThat(contents)
                .startsWith(found("(?m)^rules/(\\S+):", Run.lamina("rules").ok()).stream()
                        .distinct()
                        .toArray(String[]::new));
    }
}
