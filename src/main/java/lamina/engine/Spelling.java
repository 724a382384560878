package lamina.engine;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lamina.knowledge.Objection;
import lamina.knowledge.Vocabulary;
import lamina.table.Names;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** Finds the names in an expert's conditions that match nothing, since such a rule would quietly never fire. */
final class Spelling {
    private static final String TEXT = RuleSource.TEXT;
    private static final String FIELD =
            "(?<![\\w$.])(?:(?<owner>[\\w$]+)\\.)?(?<field>name|columns?|values|method|level)(?:\\(\\))?(?<item>\\[\\d+])?";
    private static final String TEXTS = TEXT + "(?:\\s*,\\s*" + TEXT + ")*+";
    private static final String TEST =
            "\\s*(?:==|!=|(?:not\\s+)?(?:in|contains|memberOf|matches)\\b|excludes\\b|\\.(?:equals|contains|containsAll)\\b)"
                    + "[\\s(\\[]*(?:" + TEXTS + "|\\$\\w+)(?!\\s*[+.\\w])";
    private static final Pattern FORWARDS =
            Pattern.compile(FIELD + "(?<tests>\\s*\\(?" + TEST + "(?:\\s*(?:\\|\\||&&)" + TEST + ")*+)");
    private static final Pattern BACKWARDS = Pattern.compile("(?<tests>" + TEXTS
            + "\\s*(?:==|!=|(?:not\\s+)?memberOf|\\.equals\\(|]\\s*\\.?contains\\(?))\\s*" + FIELD + "(?![\\w.])");
    private static final Pattern OPERAND = Pattern.compile(TEXT + "|\\$\\w+");
    private static final Pattern PATTERN = Pattern.compile("(?:([\\w$]+)\\s*:\\s*)?\\b([A-Z]\\w*)\\s*\\(");
    private static final List<String> METHODS = List.of("pls0", "pls1", "mrp", "hfc");

    private final RuleIndex.Entry rule;
    private final String code;
    private final List<MatchResult> patterns;
    private final List<String> settings;
    private final @Nullable Vocabulary words;

    private Spelling(RuleIndex.Entry rule, List<String> settings, @Nullable Vocabulary words) {
        this.rule = rule;
        this.code = RuleSource.code(rule.text().text());
        this.patterns = PATTERN.matcher(RuleSource.skeleton(code)).results().toList();
        this.settings = settings;
        this.words = words;
    }

    /** Without a vocabulary, columns and values go unchecked. */
    static void check(RuleIndex.Entry rule, List<String> settings, @Nullable Vocabulary words) {
        Spelling spelling = new Spelling(rule, settings, words);
        String skeleton = RuleSource.skeleton(spelling.code);
        for (Pattern form : List.of(FORWARDS, BACKWARDS)) {
            for (Matcher found = form.matcher(spelling.code); found.find(); ) {
                if (skeleton.startsWith(found.group("field"), found.start("field"))) {
                    spelling.check(found);
                }
            }
        }
    }

    private void check(Matcher found) {
        String owner = found.group("owner");
        String type = patterns.stream()
                .filter(pattern -> pattern.start() < found.start()
                        && (owner == null || owner.equals("this") || owner.equals(pattern.group(1))))
                .map(pattern -> pattern.group(2))
                .reduce("", (earlier, later) -> later);
        String field = found.group("field");
        String tests = RuleSource.skeleton(found.group("tests"));
        boolean list = field.endsWith("s") && found.group("item") == null;
        if (!list && tests.matches("(?s)[^\\]]*contains.*")) {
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
                } else {
                    check(type, field, text);
                }
            } catch (Objection objection) {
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
        switch (Facts.named(type).isEmpty() ? "" : field.startsWith("column") ? "column" : type + "." + field) {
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
                throw new Objection(
                        text,
                        "level is not a text, so it would never equal " + Names.quote(text)
                                + ". Write level.label() in its place.");
            default -> {}
        }
    }

    private static void among(String text, List<String> known, String what) {
        if (!known.contains(text)) {
            throw new Objection(
                    text, "there is no " + what + " " + Names.quote(text) + ". " + Names.suggest(text, known));
        }
    }
}
