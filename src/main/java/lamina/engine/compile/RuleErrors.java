package lamina.engine.compile;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.table.InputException;
import lamina.table.Names;
import org.apache.commons.lang3.StringUtils;

/** Says in an expert's words what Drools or MVEL found wrong with a rule. */
public final class RuleErrors {
    private static final Pattern SYNTAX =
            Pattern.compile("\\[ERR \\d+] Line \\d+:-?\\d+ (.*?)(?: in rule .*)?$", Pattern.DOTALL);
    private static final Pattern TYPE = Pattern.compile(
            "(?:ObjectType '|could not resolve class: |unable to resolve class: |class not found: )([\\w.]+)");
    private static final Pattern FIELD = Pattern.compile(
            "strict-mode: (?:[\\w.]+\\.)?(\\w+)\\.([\\w$]+)\\(|could not access: ([\\w$]+); in class: (?:[\\w.]+\\.)?(\\w+)");
    private static final Pattern METHOD = Pattern.compile("unable to resolve method: [\\w.$]+\\.(\\w+)\\(");
    private static final Pattern MADE =
            Pattern.compile("(?:constructor|new)\\b[^\\n]*?\\b(?:lamina\\.[a-z.]+)?([A-Z]\\w+)");
    private static final Pattern WITHOUT_NEW = Pattern.compile("\\binsert\\s*\\(\\s*([A-Z]\\w*)\\s*\\(");
    private static final Pattern DETAIL = Pattern.compile("\\[Error: (.*)]");
    private static final Pattern NEAR = Pattern.compile("\\[Near : \\{\\.\\.\\. (.*?) ?\\.\\.\\.\\.}]");

    private RuleErrors() {}

    /** For an error at a line of a file, or at line 0 if none is known. */
    static InputException of(RuleFile file, int line, String message, RuleIndex index) {
        Optional<RuleIndex.Entry> rule =
                index.at(file.path(), line).or(() -> line > 0 ? Optional.empty() : blamed(message, index));
        Matcher syntax = SYNTAX.matcher(message);
        boolean parsing = syntax.find();
        String problem = parsing ? syntax(syntax.group(1).strip()) : gist(message);
        if (rule.isEmpty()) {
            int last = RuleSource.line(file.text(), file.text().stripTrailing().length());
            return new InputException(file.path() + ":" + Math.max(1, Math.min(line, last)) + ": " + problem);
        }
        return parsing ? rule.get().refusal(line, problem) : of(rule.get(), line, message);
    }

    private static String syntax(String found) {
        return "syntax error: " + found.replaceFirst("(?s) expecting one of.*", "") + ". "
                + (found.startsWith("mismatched input '='")
                        ? "Compare with ==."
                        : found.startsWith("mismatched input '#'")
                                ? "Begin a comment with //."
                                : "A rule reads: rule \"NAME\" when CONDITIONS then STATEMENTS end.");
    }

    /** For an error within a rule, found as it was compiled or as it ran. */
    static InputException of(RuleIndex.Entry rule, int line, String message) {
        Matcher type = TYPE.matcher(message);
        Matcher field = FIELD.matcher(message);
        Matcher method = METHOD.matcher(message);
        Matcher bare = WITHOUT_NEW.matcher(RuleSource.skeleton(rule.text().text()));
        if (bare.find()) {
            return rule.refusal(
                    rule.line(bare.start()),
                    "write `new` before " + bare.group(1) + ", as in insert(new " + bare.group(1) + "(...)).");
        } else if (type.find() && FactTypes.named(type.group(1)).isEmpty()) {
            String wrong = type.group(1);
            return rule.refusal(
                    List.of(wrong + "(", wrong),
                    "there is no fact " + Names.quote(wrong) + ". "
                            + FactTypes.suggest(wrong, !type.group().startsWith("ObjectType")));
        } else if (message.contains("Unable to determine the used declarations")) {
            return rule.refusal(
                    List.of("==", "!=", "contains", " in "),
                    "a word in this condition is neither a field nor a variable. Put a text in quotes.");
        } else if (message.contains("bad regular expression")) {
            return rule.refusal(
                    List.of("matches"),
                    "what follows `matches` is not a regular expression. Write .* for any letters, and \\\\ before a bracket.");
        } else if (method.find()) {
            return field(rule, "", method.group(1));
        } else if (field.find()) {
            return field.group(1) == null
                    ? field(rule, field.group(4), field.group(3))
                    : field(rule, field.group(1), field.group(2));
        }
        Optional<Class<?>> made = MADE.matcher(message)
                .results()
                .flatMap(found -> FactTypes.named(found.group(1)).stream())
                .filter(FactTypes.INSERTED::contains)
                .findFirst();
        if (made.isPresent() && message.matches("(?is).*(constructor|argument|convert).*")) {
            String name = made.get().getSimpleName();
            return rule.refusal(
                    List.of("new " + name),
                    name + " was given the wrong arguments. Write " + FactTypes.usage(made.get()) + ".");
        }
        List<String> clues = NEAR.matcher(message)
                .results()
                .map(near -> near.group(1).strip())
                .toList();
        return line > rule.place().line() ? rule.refusal(line, gist(message)) : rule.refusal(clues, gist(message));
    }

    /** For an exception in a running rule, given its root cause and the messages of all its causes. */
    public static InputException failure(RuleIndex.Entry rule, boolean consequence, Throwable cause, String messages) {
        if (cause.getClass().getName().startsWith("org.mvel2")) {
            return of(rule, 0, messages);
        }
        String what = cause instanceof StackOverflowError
                ? "it calls itself without end"
                : cause.getClass() == IllegalStateException.class
                        ? String.valueOf(cause.getMessage())
                        : gist(cause.toString());
        String first = RuleSource.code(rule.text().text())
                .replaceFirst("(?s).*?\\b" + (consequence ? "then" : "when") + "\\s+", "");
        List<String> clues = Stream.concat(
                        NEAR.matcher(messages).results().map(near -> near.group(1)
                                .strip()),
                        Stream.of(first))
                .toList();
        return rule.refusal(clues, "the " + (consequence ? "consequence" : "condition") + " failed: " + what);
    }

    private static InputException field(RuleIndex.Entry rule, String type, String wrong) {
        List<String> clues = List.of("." + wrong, "(" + wrong, " " + wrong);
        List<String> variables = Pattern.compile("([\\w$]+)\\s*:")
                .matcher(RuleSource.skeleton(rule.text().text()))
                .results()
                .map(bound -> bound.group(1))
                .distinct()
                .toList();
        Optional<Class<?>> fact = FactTypes.named(type);
        if (fact.isPresent() && !wrong.startsWith("$")) {
            String nearest = Names.suggest(wrong, FactTypes.fields(fact.get()));
            return rule.refusal(
                    clues,
                    type + " has no field " + Names.quote(wrong) + ". "
                            + (nearest.endsWith("?")
                                    ? nearest
                                    : "It has " + String.join(", ", FactTypes.fields(fact.get())) + "."));
        }
        if (wrong.equals("insert")) {
            return rule.refusal(List.of(wrong), "insert takes one fact. " + FactTypes.ONE_BY_ONE);
        } else if (Pattern.compile("\\bfor\\s*\\(\\s*" + Pattern.quote(wrong) + "\\s*:")
                .matcher(rule.text().text())
                .find()) {
            return rule.refusal(clues, "a loop's variable needs a type, as in for (String " + wrong + " : [...]).");
        }
        String nearest = Names.suggest(
                wrong,
                Stream.concat(variables.stream(), Stream.of("insert", "delete", "size", "contains"))
                        .toList());
        return rule.refusal(
                clues,
                Names.quote(wrong) + " is not known here. "
                        + (nearest.endsWith("?")
                                ? nearest
                                : "Put a text in quotes, and bind a variable in the condition."));
    }

    /** The rule that a message names, or whose text it quotes. */
    public static Optional<RuleIndex.Entry> blamed(String message, RuleIndex index) {
        List<String> quoted = NEAR.matcher(message)
                .results()
                .map(near -> near.group(1).strip())
                .filter(near -> near.length() > 3)
                .toList();
        return index.entries().stream()
                .filter(entry -> Stream.of("\"%s\"", "'%s'")
                        .anyMatch(form -> message.contains(
                                form.replace("%s", entry.place().name()))))
                .findFirst()
                .or(() -> index.entries().stream()
                        .filter(entry -> quoted.stream().anyMatch(entry.text().text()::contains))
                        .max(Comparator.comparing(RuleIndex.Entry::expert)));
    }

    /** The first line that says something, without Java's package names. */
    private static String gist(String message) {
        String gist = DETAIL.matcher(message)
                .results()
                .map(detail -> detail.group(1))
                .findFirst()
                .orElseGet(() -> message.lines()
                        .filter(line -> !line.isBlank())
                        .limit(2)
                        .map(String::strip)
                        .collect(Collectors.joining(" ")));
        return StringUtils.abbreviate(gist.replaceAll("\\b(?:java|org|lamina)(?:\\.[a-z0-9]+)*\\.(?=[A-Z])", ""), 300);
    }
}
