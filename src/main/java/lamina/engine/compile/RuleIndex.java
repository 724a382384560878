package lamina.engine.compile;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lamina.model.RulePlace;
import lamina.model.RuleRecord;
import lamina.model.Wording;
import lamina.table.InputException;
import lamina.table.Names;
import org.apache.commons.text.StringEscapeUtils;

/** Where each rule stands, and its text. It scans rule files without starting Drools. */
public final class RuleIndex {
    private static final String MAIN = "MAIN";
    private static final Pattern HEAD = Pattern.compile("(?<![\\w$.])rule\\s+(\" *\"|\\w+)");
    private static final Pattern END =
            Pattern.compile("(?<![\\w$.])end(?=\\s*(?:\\z|;|\\n|(?:rule|function|declare|query|import)\\b))");
    private static final Pattern BODY = Pattern.compile("\\b(?:when|then)\\b");
    private static final Pattern GROUP = Pattern.compile("\\b(?:agenda|ruleflow)-group\\s*(\" *\")");
    private static final Pattern CLOCK =
            Pattern.compile("\\b(?:timer|duration|calendars|date-effective|date-expires)\\b");

    /** A rule, the phase that it fires in, and whether it is the expert's. */
    public record Entry(RuleRecord.Text text, String phase, boolean expert) {
        public RulePlace place() {
            return text.rule();
        }

        /** An error at a line of this rule. */
        public InputException refusal(int line, String problem) {
            return new InputException(place().file() + ":" + line + ": " + problem + "\n  in " + cited(place()));
        }

        /** An error at the line that holds the first of these clues to be found, or else at the rule's first line. */
        public InputException refusal(List<String> clues, String problem) {
            String code = RuleSource.code(text.text());
            Matcher body = BODY.matcher(RuleSource.skeleton(code));
            int from = body.find() ? body.start() : 0;
            return refusal(
                    line(clues.stream()
                            .mapToInt(clue -> code.indexOf(clue, from))
                            .filter(at -> at >= 0)
                            .findFirst()
                            .orElse(0)),
                    problem);
        }

        /** The file's line of a place in this rule's text. */
        int line(int at) {
            return place().line() - 1 + RuleSource.line(text.text(), at);
        }
    }

    private final Map<String, Entry> entries = new LinkedHashMap<>();

    public RuleIndex(List<RuleFile> files) {
        files.forEach(this::add);
    }

    public static String cited(RulePlace rule) {
        return "rule \"" + Wording.printable(rule.name()) + "\" at " + rule.file() + ":" + rule.line();
    }

    private void add(RuleFile file) {
        ConsequenceCheck.check(file);
        String text = file.text();
        String skeleton = RuleSource.skeleton(text);
        List<MatchResult> heads = HEAD.matcher(skeleton).results().toList();
        for (int i = 0; i < heads.size(); i++) {
            MatchResult head = heads.get(i);
            int next = i + 1 < heads.size() ? heads.get(i + 1).start() : text.length();
            Matcher end = END.matcher(skeleton).region(head.end(), next);
            boolean ends = end.find();
            Matcher body = BODY.matcher(skeleton).region(head.end(), next);
            int attributes = body.find() ? body.start() : head.end();
            Matcher group = GROUP.matcher(skeleton).region(head.end(), attributes);
            RulePlace place = new RulePlace(word(text, head), file.path(), RuleSource.line(text, head.start()));
            Entry entry = new Entry(
                    new RuleRecord.Text(
                            place,
                            text.substring(head.start(), ends ? end.end() : next)
                                    .strip()),
                    group.find() ? word(text, group) : MAIN,
                    file.expert());
            if (!ends) {
                throw entry.refusal(
                        entry.line(entry.text.text().length()),
                        "this rule has no `end`. Write `end` on a line after its last statement.");
            }
            check(entry, CLOCK.matcher(skeleton).region(head.end(), attributes));
            ConsequenceCheck.check(entry);
        }
        Matcher group = GROUP.matcher(skeleton)
                .region(0, heads.isEmpty() ? text.length() : heads.get(0).start());
        if (group.find()) {
            throw new InputException(file.path() + ":" + RuleSource.line(text, group.start())
                    + ": an agenda-group cannot be set for a whole file. Remove it.");
        }
    }

    private static String word(String text, MatchResult found) {
        String word = text.substring(found.start(1), found.end(1));
        return found.group(1).startsWith("\"")
                ? StringEscapeUtils.unescapeJava(word.substring(1, word.length() - 1))
                : word;
    }

    private void check(Entry entry, Matcher clock) {
        int line = entry.line(Math.max(0, RuleSource.skeleton(entry.text.text()).indexOf("-group")));
        List<String> phases = Phases.ALL;
        Entry earlier = entries.putIfAbsent(entry.place().name(), entry);
        if (earlier != null) {
            throw entry.refusal(
                    List.of(),
                    "two rules have one name; the other is " + cited(earlier.place()) + ". Rename one of them.");
        } else if (clock.find()) {
            throw entry.refusal(
                    List.of(), "`" + clock.group() + "` would make the model depend on the clock. Remove it.");
        } else if (entry.expert && !entry.phase.equals(MAIN)) {
            throw entry.refusal(
                    line, "an expert's rule takes no agenda-group: it fires whenever its condition holds. Remove it.");
        } else if (!entry.phase.equals(MAIN) && !phases.contains(entry.phase)) {
            throw entry.refusal(
                    line,
                    "the search has no agenda-group " + Names.quote(entry.phase) + ", so this rule would never fire. "
                            + Names.suggest(entry.phase, phases));
        }
    }

    /** In the order of the files. */
    public List<Entry> entries() {
        return List.copyOf(entries.values());
    }

    public Entry entry(String rule) {
        return Objects.requireNonNull(entries.get(rule), rule);
    }

    /** The rule that a line of a file belongs to. */
    Optional<Entry> at(String file, int line) {
        return entries.values().stream()
                .filter(entry -> entry.place().file().equals(file)
                        && entry.place().line() <= line
                        && line <= entry.line(entry.text.text().length()))
                .findFirst();
    }
}
