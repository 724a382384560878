package lamina.engine.compile;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import lamina.model.provenance.RulePlace;
import lamina.model.provenance.RuleRecord;
import lamina.model.wording.Wording;
import lamina.table.InputException;
import lamina.table.Names;
import org.drools.drl.ast.descr.AccumulateDescr;
import org.drools.drl.ast.descr.AttributeDescr;
import org.drools.drl.ast.descr.BaseDescr;
import org.drools.drl.ast.descr.CollectDescr;
import org.drools.drl.ast.descr.ConditionalElementDescr;
import org.drools.drl.ast.descr.PatternDescr;
import org.drools.drl.ast.descr.RuleDescr;

/** The rules by name, in the order of their files. */
public final class RuleIndex {
    private static final String NO_PHASE = "MAIN";
    private static final List<String> GROUPS = List.of("agenda-group", "ruleflow-group");
    private static final List<String> CLOCKS =
            List.of("timer", "duration", "calendars", "date-effective", "date-expires");

    /**
     * A rule, the phase that it fires in, and whether it is the expert's.
     *
     * @param conditions the nodes of its syntax tree before `then`; none for a rule that was compiled at packaging
     */
    public record Entry(RuleRecord.Text text, String phase, boolean expert, List<BaseDescr> conditions) {
        /** The type of each pattern that matches the session's facts. */
        public List<String> matched() {
            return conditions.stream()
                    .flatMap(node -> node instanceof PatternDescr pattern && pattern.getSource() == null
                            ? Stream.of(pattern.getObjectType())
                            : Stream.empty())
                    .toList();
        }

        public RulePlace place() {
            return text.rule();
        }

        /** Its tokens, each as it is written. */
        public List<String> words() {
            return Token.texts(Token.of(text.text()));
        }

        /** An error at the line that holds the first of these pieces of code to be found, or else at the rule's first line. */
        public InputException refusal(List<String> clues, String problem) {
            List<Token> body = Token.of(text.text()).stream()
                    .dropWhile(token -> !token.is("when", "then"))
                    .toList();
            int line = clues.stream()
                    .mapToInt(clue -> Collections.indexOfSubList(Token.texts(body), Token.texts(Token.of(clue))))
                    .filter(at -> at >= 0)
                    .map(at -> body.get(at).line())
                    .findFirst()
                    .orElse(1);
            return RuleIndex.refusal(place(), place().line() + line - 1, problem);
        }
    }

    private final Map<String, Entry> entries = new LinkedHashMap<>();

    RuleIndex(List<Entry> rules) {
        for (Entry rule : rules) {
            Entry earlier = entries.putIfAbsent(rule.place().name(), rule);
            if (earlier != null) {
                throw rule.refusal(
                        List.of(),
                        "two rules have one name; the other is " + cited(earlier.place()) + ". Rename one of them.");
            }
        }
    }

    /** The rules of these files. It refuses those that the search would never fire, or fire by the clock. */
    public static List<Entry> read(List<RuleFile> files) {
        return files.stream()
                .map(ParsedFile::of)
                .flatMap(parsed -> parsed.rules().stream().map(rule -> read(parsed, rule)))
                .toList();
    }

    /** A rule has the attributes of its file too. */
    static Entry read(ParsedFile parsed, RuleDescr rule) {
        String phase = NO_PHASE;
        for (AttributeDescr attribute : rule.getAttributes().values()) {
            String name = attribute.getName();
            phase = GROUPS.contains(name) ? attribute.getValue() : phase;
            if (CLOCKS.contains(name)) {
                throw parsed.refusal(
                        attribute.getLine(), "`" + name + "` would make the model depend on the clock. Remove it.");
            } else if (!phase.equals(NO_PHASE) && parsed.file().expert()) {
                throw parsed.refusal(
                        attribute.getLine(),
                        "an expert's rule takes no agenda-group: it fires whenever its condition holds. Remove it.");
            } else if (!phase.equals(NO_PHASE) && !Phases.ALL.contains(phase)) {
                throw parsed.refusal(
                        attribute.getLine(),
                        "the search has no agenda-group " + Names.quote(phase) + ", so this rule would never fire. "
                                + Names.suggest(phase, Phases.ALL));
            }
        }
        String text = parsed.file().text().substring(rule.getStartCharacter(), rule.getEndCharacter());
        return new Entry(
                new RuleRecord.Text(parsed.place(rule), text),
                phase,
                parsed.file().expert(),
                nodes(rule.getLhs()).toList());
    }

    /** A node and all those within it, in the order in which they bind variables. */
    static Stream<BaseDescr> nodes(BaseDescr node) {
        Stream<? extends BaseDescr> within = Stream.empty();
        if (node instanceof PatternDescr pattern) {
            within = Stream.ofNullable(pattern.getSource());
        } else if (node instanceof AccumulateDescr accumulate) {
            within = Stream.of(accumulate.getInput());
        } else if (node instanceof CollectDescr collect) {
            within = Stream.of(collect.getInputPattern());
        } else if (node instanceof ConditionalElementDescr element) {
            within = element.getDescrs().stream();
        }
        return Stream.concat(within.flatMap(RuleIndex::nodes), Stream.of(node));
    }

    public static String cited(RulePlace rule) {
        return "rule \"" + Wording.printable(rule.name()) + "\" at " + rule.file() + ":" + rule.line();
    }

    static InputException refusal(RulePlace rule, int line, String problem) {
        return new InputException(rule.file() + ":" + line + ": " + problem + "\n  in " + cited(rule));
    }

    public List<Entry> entries() {
        return List.copyOf(entries.values());
    }

    public Entry entry(String rule) {
        return Objects.requireNonNull(entries.get(rule), rule);
    }
}
