package lamina.engine.compile;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lamina.expert.KnowledgeException;
import lamina.expert.apply.NameResolver;
import lamina.table.Names;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** Finds the names in an expert's conditions that match nothing, since such a rule would quietly never fire. */
public final class ConditionCheck {
    private static final String TEXT = RuleSource.TEXT;
    private static final String FIELD =
            "(?<![\\w$.])(?:(?<owner>[\\w$]+)\\.)?(?<field>name|columns?|values|method|level)(?:\\(\\))?(?<item>\\[\\d+])?";
    private static final String TEXTS = TEXT + "(?:\\s*,\\s*" + TEXT + ")*+";
    private static final String TEST =
            "\\s*(?:==|!=|(?:not\\s+)?(?:in|contains|memberOf|matches)\\b|excludes\\b|\\.(?:equals|equalsIgnoreCase|contains|containsAll)\\b)"
                    + "[\\s(\\[]*(?:" + TEXTS + "|\\$\\w+)(?!\\s*[+.\\w])";
    private static final String AFTER = "(?<tests>\\s*\\(?" + TEST + "(?:\\s*(?:\\|\\||&&)" + TEST + ")*+)";
    private static final String BEFORE =
            "(?<tests>" + TEXTS + "\\s*(?:==|!=|(?:not\\s+)?memberOf|\\.equals\\(|]\\s*\\.?contains\\(?))\\s*";
    private static final Pattern BINDING =
            Pattern.compile("([\\w$]+)\\s*:\\s*(name|columns?|values|method)\\b(?![.\\[(])");
    private static final Pattern DRAWN = Pattern.compile(
            "(?:([\\w$]+)\\s*:\\s*)?String\\s*\\(([^()]*(?:\\([^()]*\\)[^()]*)*)\\)\\s*from\\s+[\\w$]+\\.columns\\b");
    private static final Pattern AS_ONE =
            Pattern.compile("\\s*(?:(?:==|!=)\\s*\"|(?:not\\s+)?(?:in\\s*\\(\\s*\"|memberOf\\b))");
    private static final Pattern AS_MANY =
            Pattern.compile("\\s*(?:(?:not\\s+)?contains|\\.contains\\s*\\(|excludes)\\s*\\[");
    private static final Pattern TRUTH =
            Pattern.compile("\\b(numeric|weak)\\s*[=!]=\\s*(?![\"'](?:true|false)[\"'])(?:[\"']|\\d)");
    private static final Pattern OPERAND = Pattern.compile(TEXT + "|\\$\\w+");
    private static final Pattern PATTERN = Pattern.compile("(?:([\\w$]+)\\s*:\\s*)?\\b([A-Z]\\w*)\\s*\\(");
    private static final List<String> METHODS = List.of("pls0", "pls1", "mrp", "hfc", "boosting");

    private final RuleIndex.Entry rule;
    private final String code;
    private final String skeleton;
    private final List<MatchResult> patterns;
    private final List<String> settings;
    private final @Nullable NameResolver words;

    private ConditionCheck(RuleIndex.Entry rule, List<String> settings, @Nullable NameResolver words) {
        this.rule = rule;
        this.code = RuleSource.code(rule.text().text());
        this.skeleton = RuleSource.skeleton(code);
        this.patterns = PATTERN.matcher(skeleton).results().toList();
        this.settings = settings;
        this.words = words;
    }

    /** Without a vocabulary, columns and values go unchecked. */
    public static void check(RuleIndex.Entry rule, List<String> settings, @Nullable NameResolver words) {
        ConditionCheck spelling = new ConditionCheck(rule, settings, words);
        spelling.fields();
        spelling.variables();
        Matcher truth = TRUTH.matcher(spelling.code);
        if (truth.find()
                && spelling.written(truth.start())
                && FactTypes.named(spelling.type(truth.start(), null)).isPresent()) {
            throw rule.refusal(
                    rule.line(truth.start()),
                    truth.group(1) + " is true or false. Write one of those, with no quotes.");
        }
    }

    /** Whether a rule's condition is about input columns and nothing that the search or another rule makes. */
    public static boolean matchesOnlyColumns(RuleIndex.Entry rule) {
        String condition = RuleSource.skeleton(rule.text().text()).split("\\bthen\\b", 2)[0];
        List<String> types = PATTERN.matcher(condition)
                .results()
                .map(pattern -> pattern.group(2))
                .filter(type -> !type.equals("String"))
                .distinct()
                .toList();
        return types.equals(List.of("Primitive"));
    }

    private void fields() {
        tests(FIELD, 0, code.length(), found -> {
            String field = found.group("field");
            check(
                    found,
                    type(found.start(), found.group("owner")),
                    field,
                    field.endsWith("s") && found.group("item") == null);
        });
    }

    /** A variable that is bound to a field, or drawn from a list of columns, is tested as that field is. */
    private void variables() {
        for (MatchResult bound : BINDING.matcher(skeleton).results().toList()) {
            String field = bound.group(2);
            tests(
                    word(bound.group(1)),
                    bound.end(),
                    code.length(),
                    found -> check(found, type(bound.start(), null), field, field.endsWith("s")));
        }
        for (MatchResult drawn : DRAWN.matcher(skeleton).results().toList()) {
            Consumer<Matcher> column = found -> check(found, "Candidate", "columns", false);
            tests(word("this"), drawn.start(2), drawn.end(2), column);
            Optional.ofNullable(drawn.group(1))
                    .ifPresent(name -> tests(word(name), drawn.start(2), code.length(), column));
        }
    }

    private static String word(String name) {
        return "(?<![\\w$.])(?<field>" + Pattern.quote(name) + ")";
    }

    /** Finds the tests of a subject in a stretch of the rule. */
    private void tests(String subject, int from, int to, Consumer<Matcher> action) {
        for (String form : List.of(subject + AFTER, BEFORE + subject + "(?![\\w.])")) {
            for (Matcher found = Pattern.compile(form).matcher(code).region(from, to); found.find(); ) {
                if (written(found.start("field"))) {
                    action.accept(found);
                }
            }
        }
    }

    /** Whether a letter is code, and not part of a text. */
    private boolean written(int at) {
        return skeleton.charAt(at) == code.charAt(at);
    }

    /** The type of the fact that a variable is bound to, or else of the last pattern before a place. */
    private String type(int at, @Nullable String owner) {
        return patterns.stream()
                .filter(pattern -> pattern.start() < at
                        && (owner == null || owner.equals("this") || owner.equals(pattern.group(1))))
                .map(pattern -> pattern.group(2))
                .reduce("", (earlier, later) -> later);
    }

    /** Refuses the tests that no list of texts could pass. */
    private void checkList(Matcher found, String field, String tests) {
        boolean whole = OPERAND.matcher(tests).results().anyMatch(operand -> patterns.stream()
                .anyMatch(pattern -> operand.group().equals(pattern.group(1))
                        && pattern.group(2).equals("Primitive")));
        if (whole) {
            throw rule.refusal(
                    rule.line(found.start()),
                    field + " holds texts, and never a Primitive. Write .name after the variable.");
        } else if (AS_ONE.matcher(tests).lookingAt() || AS_MANY.matcher(tests).lookingAt()) {
            throw rule.refusal(
                    rule.line(found.start()),
                    field + " is a list, so this test would always give one answer. Write " + field
                            + " contains \"one\", and join such tests with || or &&.");
        }
    }

    private void check(Matcher found, String type, String field, boolean list) {
        String tests = RuleSource.skeleton(found.group("tests"));
        if (list && FactTypes.named(type).isPresent()) {
            checkList(found, field, tests);
        } else if (!list && tests.matches("(?s)[^\\]]*contains.*")) {
            return;
        }
        for (MatchResult literal : literals(found.start("tests"), found.end("tests"))) {
            String text = StringEscapeUtils.unescapeJava(
                    literal.group().substring(1, literal.group().length() - 1));
            try {
                if (tests.contains("matches")) {
                    // An expression may be meant for other tables too; one that is only names is not.
                    Stream.of(text.split("\\|"))
                            .filter(name -> text.matches("[\\w |-]+"))
                            .forEach(name -> check(type, field, name));
                } else if (tests.contains("IgnoreCase")) {
                    check(
                            type,
                            field,
                            Optional.ofNullable(words)
                                    .map(known -> known.inAnyCase(text))
                                    .orElse(text));
                } else {
                    check(type, field, text);
                }
            } catch (KnowledgeException objection) {
                throw rule.refusal(rule.line(literal.start()), String.valueOf(objection.getMessage()));
            }
        }
    }

    /** The texts in a stretch of the rule, and those of a list that a variable there is drawn from. */
    private List<MatchResult> literals(int from, int to) {
        return OPERAND.matcher(code)
                .region(from, to)
                .results()
                .flatMap(operand -> {
                    Matcher list = Pattern.compile(Pattern.quote(operand.group())
                                    + "\\s*:\\s*String\\(\\)\\s*from\\s*\\[\\s*(" + TEXTS + ")")
                            .matcher(code);
                    return !operand.group().startsWith("$")
                            ? Stream.of(operand)
                            : list.find() ? literals(list.start(1), list.end(1)).stream() : Stream.empty();
                })
                .toList();
    }

    private void check(String type, String field, String text) {
        switch (FactTypes.named(type).isEmpty() ? "" : field.startsWith("column") ? "column" : type + "." + field) {
            case "Primitive.name" -> Optional.ofNullable(words).ifPresent(known -> known.input(text, text));
            case "column" ->
                Optional.ofNullable(words)
                        .filter(known -> field.equals("columns") || !known.derived(text))
                        .ifPresent(known -> known.input(text, text));
            case "Primitive.values" ->
                Optional.ofNullable(words).ifPresent(known -> among(text, known.texts(), "value"));
            case "Setting.name" -> among(text, settings, "setting");
            case "Candidate.method" -> among(text, METHODS, "method");
            case "Candidate.level", "PrimitivePattern.level", "PatternClass.level", "PatternGroup.level" ->
                throw new KnowledgeException(
                        text,
                        "level is not a text, so it would never equal " + Names.quote(text)
                                + ". Write level.label() in its place.");
            default -> {}
        }
    }

    private static void among(String text, List<String> known, String what) {
        if (!known.contains(text)) {
            throw new KnowledgeException(
                    text, "there is no " + what + " " + Names.quote(text) + ". " + Names.suggest(text, known));
        }
    }
}
