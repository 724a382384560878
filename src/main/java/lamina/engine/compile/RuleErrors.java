package lamina.engine.compile;

import static org.apache.commons.lang3.StringUtils.abbreviate;
import static org.apache.commons.lang3.StringUtils.deleteWhitespace;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lamina.table.InputException;
import lamina.table.Names;

/** Says in an expert's words what Drools or MVEL found wrong. They give only a message, which the patterns here read. */
public final class RuleErrors {
    private static final Pattern TYPE =
            Pattern.compile("(?:ObjectType '|resolve class: |class not found: )([\\w.]+)(<?)");
    private static final Pattern MEMBER =
            Pattern.compile("(?:strict-mode|resolve method): (?:[\\w.$]+[.$])?(\\w+)\\.([\\w$]+)\\(");
    private static final Pattern PROPERTY =
            Pattern.compile("could not access: ([\\w$]+); in class: (?:[\\w.]+\\.)?(\\w+)");
    private static final Pattern MADE = Pattern.compile("(?:constructor|new)\\b[^\\n]*?\\b([A-Z]\\w+)");
    private static final Pattern UNTYPED =
            Pattern.compile("(?:strict-mode: .*|type: class |constructor .*)java.lang.Object\\b");
    private static final Pattern CAUSE = Pattern.compile(
            "(?:\\n - \\(\\d+,\\d+\\) |\\[Error: (?!Failed to compile)|\\(line:\\d+\\): )(.*?)]?(?m:$)");
    private static final Pattern NEAR = Pattern.compile("\\[Near : \\{\\.\\.\\. (.*?);? ?\\.\\.\\.\\.}]");

    /** What is wrong, and pieces of code that show where. */
    private record Advice(String problem, List<String> clues) {
        Advice(String problem, String... clues) {
            this(problem, List.of(clues));
        }
    }

    private RuleErrors() {}

    static String syntax(String message) {
        String found = message.replaceAll("(?s)^\\[ERR \\d+] Line \\S+ | (in rule|expecting one of)\\b.*", "");
        String advice = found.contains("input '=")
                ? "Compare with ==."
                : found.contains("input '#")
                        ? "Begin a comment with //."
                        : "A rule reads: rule \"NAME\" when CONDITIONS then STATEMENTS end.";
        return "syntax error: " + found.strip() + ". " + advice;
    }

    /** For the rest of a file from a letter that is part of no token. */
    static String unreadable(String rest) {
        if (rest.isEmpty()) {
            return "a text or a comment that begins here is never closed. End it with \" or */.";
        }
        String letter = Character.toString(rest.codePointAt(0));
        return "“”„‘’«»".contains(letter)
                ? letter + " is a typographic quote. Write \" in its place."
                : (Character.isSpaceChar(rest.charAt(0)) ? "a no-break space" : letter)
                        + " cannot stand here. Write a plain space or sign, such as - or <=.";
    }

    /** Whether MVEL only wants the type of a loop's variable, or of a value such as an item of a list. */
    static boolean lacksOnlyType(String message, ParsedFile file) {
        Matcher member = MEMBER.matcher(message);
        String name = member.find() ? member.group(2) : "";
        return UNTYPED.matcher(message).find()
                || Stream.of("for", "foreach")
                        .anyMatch(loop ->
                                Collections.indexOfSubList(Token.texts(file.tokens()), List.of(loop, "(", name, ":"))
                                        >= 0);
    }

    /** For an error at a line of a file. If a rule begins there, the message may show a better line. */
    static InputException compiling(ParsedFile file, int line, String message) {
        Advice advice = advice(message, Token.texts(file.tokens())).orElse(new Advice(cause(message)));
        return file.ruleAt(line)
                .filter(rule -> rule.getLine() == line)
                .map(rule -> refusal(RuleIndex.read(file, rule), advice, message))
                .orElseGet(() -> file.refusal(line, advice.problem));
    }

    /** For an exception in a running rule, given its root cause and the messages of all its causes. */
    public static InputException failure(RuleIndex.Entry rule, boolean consequence, Throwable cause, String messages) {
        boolean mvel = cause.getClass().getName().startsWith("org.mvel2");
        String what = cause.getClass() == IllegalStateException.class
                ? cause.getMessage()
                : cause(mvel ? messages : cause.toString());
        List<String> words = rule.words();
        String start = String.join(" ", words.subList(words.indexOf(consequence ? "then" : "when") + 1, words.size()));
        Advice advice = advice(mvel ? messages : "", words)
                .orElse(new Advice("the " + (consequence ? "consequence" : "condition") + " failed: " + what));
        return refusal(rule, advice, messages, start);
    }

    private static InputException refusal(RuleIndex.Entry rule, Advice advice, String message, String... fallback) {
        return rule.refusal(
                Stream.of(advice.clues, quoted(rule, message), List.of(fallback))
                        .flatMap(List::stream)
                        .toList(),
                advice.problem);
    }

    /** For the mistakes that are common enough to have advice of their own. */
    private static Optional<Advice> advice(String message, List<String> words) {
        Matcher type = TYPE.matcher(message);
        Matcher member = MEMBER.matcher(message);
        Matcher property = PROPERTY.matcher(message);
        if (type.find() && Imports.implicit(type.group(1)).isEmpty()) {
            String wrong = type.group(1);
            String nearest = FactTypes.suggest(
                    wrong.substring(wrong.lastIndexOf('.') + 1), !type.group().startsWith("Object"));
            return Optional.of(
                    type.group(2).isEmpty()
                            ? new Advice("there is no fact " + Names.quote(wrong) + ". " + nearest, wrong)
                            : new Advice("MVEL takes no <...> after new. Write new " + wrong + "().", "new " + wrong));
        } else if (message.contains("Unable to determine the used declarations")) {
            return Optional.of(new Advice(
                    "a word in this condition is neither a field nor a variable. Put a text in quotes.",
                    "==",
                    "!=",
                    "contains",
                    "in"));
        } else if (message.contains("bad regular expression")) {
            return Optional.of(new Advice(
                    "what follows `matches` is not a regular expression. Write .* for any letters, and \\\\ before a bracket.",
                    "matches"));
        } else if (member.find()) {
            return Optional.of(unknown(member.group(1), member.group(2), words));
        } else if (property.find()) {
            return Optional.of(unknown(property.group(2), property.group(1), words));
        }
        return MADE.matcher(message)
                .results()
                .flatMap(found -> Imports.implicit(found.group(1)).stream())
                .filter(fact ->
                        FactTypes.INSERTED.contains(fact) && message.matches("(?is).*(constructor|argument|convert).*"))
                .map(fact -> new Advice(
                        fact.getSimpleName() + " was given the wrong arguments. Write " + FactTypes.usage(fact) + ".",
                        "new " + fact.getSimpleName()))
                .findFirst();
    }

    private static Advice unknown(String type, String name, List<String> words) {
        List<String> fields = name.startsWith("$")
                ? List.of()
                : Imports.implicit(type).map(FactTypes::fields).orElse(List.of());
        Stream<String> others = Stream.concat(
                Stream.of("insert", "delete", "size", "contains"),
                words.stream().filter(word -> word.startsWith("$") && !word.equals(name)));
        String nearest = Names.suggest(name, fields.isEmpty() ? others.toList() : fields);
        boolean bare = name.startsWith("$")
                || List.of("KnowledgeHelper", "DefaultKnowledgeHelper", "Object", "null")
                        .contains(type);
        String problem =
                bare ? Names.quote(name) + " is not known here. " : type + " has no field " + Names.quote(name) + ". ";
        if (name.equals("insert")) {
            problem = "insert takes one fact. " + FactTypes.ONE_BY_ONE;
        } else if (type.equalsIgnoreCase(name)) {
            problem = "the function " + name + " was given the wrong arguments.";
        } else if (nearest.endsWith("?")) {
            problem += nearest;
        } else {
            problem += bare
                    ? "Put a text in quotes, and bind a variable in the condition."
                    : fields.isEmpty()
                            ? "Nor has it such a method for these arguments."
                            : "It has " + String.join(", ", fields) + ".";
        }
        return new Advice(problem, "." + name, name);
    }

    /** The rule that a message names, or whose code it quotes. */
    public static Optional<RuleIndex.Entry> blamed(String message, RuleIndex index) {
        return index.entries().stream()
                .filter(rule -> Stream.of("\"", "'")
                        .anyMatch(mark -> message.contains(mark + rule.place().name() + mark)))
                .findFirst()
                .or(() -> index.entries().stream()
                        .filter(rule -> !quoted(rule, message).isEmpty())
                        .max(Comparator.comparing(RuleIndex.Entry::expert)));
    }

    /** The lines of a rule that a message quotes from. Drools has written drools.insert for insert. */
    private static List<String> quoted(RuleIndex.Entry rule, String message) {
        return NEAR.matcher(message)
                .results()
                .map(near -> deleteWhitespace(near.group(1).replaceAll("\\w*\\.(?=insert|update|retract)", "")))
                .filter(code -> code.length() > 3)
                .flatMap(code -> rule.text().text().lines().filter(line -> deleteWhitespace(line)
                        .contains(code)))
                .toList();
    }

    /** The part of a message that says what is wrong, without Java's package names. */
    private static String cause(String message) {
        Matcher detail = CAUSE.matcher(message);
        String cause =
                detail.find() ? detail.group(1) : message.replaceFirst("(?s)^Unable to Analyse Expression.*:\\n", "");
        return abbreviate(
                cause.replaceAll("\\b(?:java|org|lamina)(?:\\.[a-z0-9]+)*\\.(?=[A-Z])", "")
                        .replaceFirst("(?s).*StackOverflowError.*", "it nests too deeply, or calls itself without end")
                        .replaceFirst(
                                "^unknown class or illegal statement.*",
                                "this is no statement, or its type is unknown. Look for a missing semicolon or a misspelt type.")
                        .replaceFirst(
                                "^(Cannot invoke .*ASTNode|Missing left node|Malformed expression).*",
                                "syntax error: an operator lacks a value beside it.")
                        .replaceAll("\\s+", " "),
                300);
    }
}
