package lamina.explain.diff;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.explain.Lineage;
import lamina.explain.RoundedNumbers;
import lamina.explain.TerminalText;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.provenance.Provenance;
import lamina.model.provenance.RuleRecord;
import lamina.model.wording.Wording;

/** The part of {@code diff} that says why two models may differ: their rules, knowledge, settings and data. */
final class ProvenanceDifference {
    private ProvenanceDifference() {}

    static void add(Model before, Model after, TerminalText lines) {
        Provenance was = before.provenance();
        Provenance is = after.provenance();
        Difference.section(lines, "Rules:", rules(was.rules(), is.rules()));
        TerminalText hard = new TerminalText();
        only("  - ", was.rules().hardKnowledge(), is.rules().hardKnowledge(), hard);
        only("  + ", is.rules().hardKnowledge(), was.rules().hardKnowledge(), hard);
        Difference.section(lines, "Hard knowledge:", hard);
        TerminalText verdicts = new TerminalText();
        Map<String, String> oldVerdicts = verdicts(was.rules());
        Map<String, String> newVerdicts = verdicts(is.rules());
        for (String claim : both(oldVerdicts.keySet(), newVerdicts.keySet())) {
            change(
                    claim,
                    oldVerdicts.getOrDefault(claim, "not given"),
                    newVerdicts.getOrDefault(claim, "not given"),
                    verdicts);
        }
        Difference.section(lines, "Verdicts:", verdicts);
        TerminalText settings = new TerminalText();
        for (String name : both(was.settings().keySet(), is.settings().keySet())) {
            change(
                    name,
                    was.settings().getOrDefault(name, "not set"),
                    is.settings().getOrDefault(name, "not set"),
                    settings);
        }
        change("threshold in the model", threshold(before.target()), threshold(after.target()), settings);
        change("lamina's version", was.version(), is.version(), settings);
        Difference.section(lines, "Settings:", settings);
        TerminalText data = new TerminalText();
        change("target", before.target().name(), after.target().name(), data);
        change("classes", before.target().classes(), after.target().classes(), data);
        change("rows", was.rows(), is.rows(), data);
        if (!was.dataHash().equals(is.dataHash())) {
            data.add("  the examples differ");
        }
        Difference.section(lines, "Data:", data);
    }

    private static Map<String, String> verdicts(RuleRecord rules) {
        Map<String, String> verdicts = new LinkedHashMap<>();
        rules.knowledge().forEach(one -> verdicts.put(one.claim(), one.verdict()));
        return verdicts;
    }

    private static String threshold(Target target) {
        Target.Threshold threshold = target.threshold();
        return threshold == null ? "none" : threshold.label() + "=" + Wording.number(threshold.probability());
    }

    /** Rules are paired by name, so a file may be copied, renamed or divided. */
    private static TerminalText rules(RuleRecord was, RuleRecord is) {
        TerminalText lines = new TerminalText();
        Map<String, RuleRecord.Text> oldTexts = texts(was);
        Map<String, RuleRecord.Text> texts = texts(is);
        Set<String> explained = new HashSet<>();
        Set<String> shortened = new HashSet<>();
        for (String name : both(oldTexts.keySet(), texts.keySet())) {
            RuleRecord.Text from = oldTexts.get(name);
            RuleRecord.Text to = texts.get(name);
            if (from != null && to != null && !body(from).equals(body(to))) {
                lines.add("  ~ rule " + RoundedNumbers.rule(to.rule()));
                only("      - ", body(from), body(to), lines);
                only("      + ", body(to), body(from), lines);
                explained.add(to.rule().file());
            } else if (from != null && to == null && (is.complete() || Lineage.expert(was, from.rule()))) {
                lines.add("  - rule " + RoundedNumbers.rule(from.rule()));
                shortened.add(from.rule().file());
            } else if (from == null && to != null && (was.complete() || Lineage.expert(is, to.rule()))) {
                lines.add("  + rule " + RoundedNumbers.rule(to.rule()));
                explained.add(to.rule().file());
            }
        }
        texts.forEach((name, to) -> {
            if (oldTexts.containsKey(name)
                    && shortened.contains(oldTexts.get(name).rule().file())) {
                explained.add(to.rule().file());
            }
        });
        files(was, is, explained, lines);
        return lines;
    }

    /** The changed files that no listed rule accounts for. */
    private static void files(RuleRecord was, RuleRecord is, Set<String> explained, TerminalText lines) {
        Set<String> oldHashes = was.files().stream().map(RuleRecord.File::hash).collect(Collectors.toSet());
        List<RuleRecord.File> changed = is.files().stream()
                .filter(file -> !oldHashes.contains(file.hash()))
                .toList();
        for (RuleRecord.File file : changed) {
            if (!explained.contains(file.path()) && (file.expert() || was.complete() == is.complete())) {
                lines.add("  ~ file " + file.path() + (file.expert() || is.complete() ? ", outside its rules" : ""));
            }
        }
        if (!(was.complete() && is.complete()) && changed.stream().anyMatch(file -> !file.expert())) {
            lines.fold("  ", "More built-in rules may differ: an older model holds only those that made its features.");
        }
    }

    private static List<String> body(RuleRecord.Text text) {
        return text.text()
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
    }

    private static Map<String, RuleRecord.Text> texts(RuleRecord rules) {
        Map<String, RuleRecord.Text> texts = new LinkedHashMap<>();
        rules.texts().forEach(text -> texts.put(text.rule().name(), text));
        return texts;
    }

    private static List<String> both(Set<String> first, Set<String> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }

    private static void only(String mark, List<String> these, List<String> notThose, TerminalText lines) {
        these.stream().filter(item -> !notThose.contains(item)).forEach(item -> lines.fold(mark, item));
    }

    private static void change(String name, Object was, Object is, TerminalText lines) {
        if (!was.equals(is)) {
            lines.fold("  ", name + ": " + was + " -> " + is);
        }
    }
}
