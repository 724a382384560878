package lamina.workbench.folder;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.SystemUtils;

/**
 * The arguments of one {@code lamina learn}. The worker parses the very words that the page shows.
 *
 * @param options the values of each option, by its name with the dashes; none for a switch
 */
public record Recipe(List<String> data, Map<String, List<String>> options) {
    public static final Recipe EMPTY = new Recipe(List.of(), Map.of());
    public static final String RULES = "--rules";
    public static final String DOMAIN = "--domain";
    public static final String RULEBASE = "--rulebase";

    public Recipe {
        data = List.copyOf(data);
        Map<String, List<String>> copy = new LinkedHashMap<>();
        options.forEach((name, values) -> copy.put(name, List.copyOf(values)));
        options = Collections.unmodifiableMap(copy);
    }

    public List<String> values(String option) {
        return options.getOrDefault(option, List.of());
    }

    public Recipe with(String option, List<String> values) {
        Map<String, List<String>> changed = new LinkedHashMap<>(options);
        changed.put(option, values);
        return new Recipe(data, changed);
    }

    public Recipe without(Predicate<String> dropped) {
        Map<String, List<String>> kept = new LinkedHashMap<>(options);
        kept.keySet().removeIf(dropped);
        return new Recipe(data, kept);
    }

    /** This recipe with another's options on top. The values of a repeated option add up. */
    Recipe overlaid(Recipe top, Set<String> repeated) {
        Map<String, List<String>> both = new LinkedHashMap<>(options);
        top.options.forEach((name, values) -> both.put(
                name,
                repeated.contains(name)
                        ? Stream.concat(values(name).stream(), values.stream())
                                .distinct()
                                .toList()
                        : values));
        return new Recipe(data, both);
    }

    /** The words after {@code learn}. No name or value can pass for an option. */
    public List<String> arguments() {
        List<String> words = new ArrayList<>();
        data.forEach(file -> words.add(file.startsWith("-") ? "./" + file : file));
        options.forEach((name, values) -> {
            if (values.isEmpty()) {
                words.add(name);
            }
            values.forEach(
                    value -> words.addAll(value.startsWith("-") ? List.of(name + "=" + value) : List.of(name, value)));
        });
        return words;
    }

    /** The whole command, quoted for this system's shell. */
    public String command() {
        return command(SystemUtils.IS_OS_WINDOWS);
    }

    /** The whole command, quoted for cmd.exe or else for a POSIX shell. */
    public String command(boolean windows) {
        return Stream.concat(Stream.of("lamina", "learn"), arguments().stream())
                .map(windows ? Recipe::forCmd : Recipe::forPosixShell)
                .collect(Collectors.joining(" "));
    }

    private static String forPosixShell(String word) {
        return word.matches("[\\w./:,@+%-][\\w./:,@+%=-]*") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    /** Backslashes are doubled before a quote. A quote is doubled too, so that cmd.exe stays within the quotes. */
    private static String forCmd(String word) {
        return word.matches("[\\w./\\\\:+-]+")
                ? word
                : '"' + word.replaceAll("(\\\\+)(?=\"|\\z)", "$1$1").replace("\"", "\"\"") + '"';
    }
}
