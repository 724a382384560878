package lamina.workbench.worker;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.Learner;
import lamina.engine.compile.BuiltInRules;
import lamina.engine.compile.RuleFile;
import lamina.explain.diff.Difference;
import lamina.model.Model;
import lamina.model.provenance.RulePlace;
import lamina.model.provenance.RuleRecord;
import lamina.table.Dataset;
import lamina.table.Examples;
import lamina.table.InputException;
import lamina.table.NumberColumn;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/** The jobs that run rules. */
final class Learning {
    private static final int WARMING_ROWS = 200;

    /**
     * What came of learning without one rule.
     *
     * @param without the summary of that model; null if the other rules cannot do without this one
     * @param words what the rule changes, as {@code diff} says it; or else why it cannot be left out
     */
    record Price(RulePlace rule, @Nullable JsonNode without, String words) {}

    private Learning() {}

    /** Puts a small invented table through the code that the next job will need. */
    static void warm(JobContext context, boolean search) {
        RuleFile rules = new RuleFile(
                "warm.drl",
                "rule \"Warm\" when $p : Primitive(name == \"a\") then insert(new Prefer($p.name)); end",
                true);
        Learner learner = new Learner(new LearnOptions()
                .estimate(false)
                .ruleFiles(Stream.concat(BuiltInRules.FILES.stream(), Stream.of(rules))
                        .toList()));
        Dataset data = Dataset.of(Examples.of(
                List.of(
                        new NumberColumn(
                                "a",
                                IntStream.range(0, WARMING_ROWS)
                                        .mapToDouble(row -> row * 7 % 31)
                                        .toArray()),
                        TextColumn.of(
                                "b",
                                IntStream.range(0, WARMING_ROWS)
                                        .mapToObj(row -> "b" + row % 3)
                                        .toList())),
                TextColumn.of(
                        "y",
                        IntStream.range(0, WARMING_ROWS)
                                .mapToObj(row -> row * 7 % 31 + row % 11 > 20 ? "yes" : "no")
                                .toList())));
        context.commands().learn(List.of("warm.csv"));
        if (search) {
            ModelView.of(learner.learn(data), null);
        } else {
            learner.check(data);
        }
    }

    static List<RuleRecord.Outcome> check(JobContext context, Job.Source source) {
        Dataset data = context.data(source);
        Learner learner = new Learner(context.options(source));
        context.tell("firing", true);
        return learner.check(data);
    }

    static JsonNode learn(JobContext context, Job.Source source, Job.Stored run) {
        Commands.Learn arguments = context.parse(source);
        arguments.checkOut();
        Learner learner = new Learner(context.options(source)
                .progress(share -> context.tell("share", share))
                .onFeatures(features -> context.tell("features", features))
                .onDraft(draft -> context.tell("draft", ModelView.of(draft, null))));
        Model model = learner.learn(context.data(source));
        Lamina.save(model, Path.of(run.model()));
        StoredRules.write(learner.rules().files(), run);
        arguments.saveOut(model);
        return ModelView.summary(model);
    }

    static List<String> whyNot(JobContext context, Job.Source source, Job.Stored run, List<String> columns) {
        Model model = context.model(run);
        return new Learner(context.options(source).ruleFiles(StoredRules.read(model, run)))
                .whyNot(model, context.data(source), columns);
    }

    /** For each of the expert's rules that fired. */
    static List<Price> prices(JobContext context, Job.Source source, Job.Stored run) {
        Model model = context.model(run);
        RuleRecord record = model.provenance().rules();
        List<RuleFile> files = StoredRules.read(model, run);
        List<RuleRecord.Text> rules = record.texts().stream()
                .filter(text -> record.outcomes().stream()
                        .anyMatch(outcome -> outcome.rule().equals(text.rule()) && outcome.firings() > 0))
                .toList();
        Dataset data = context.data(source);
        List<Price> prices = new ArrayList<>();
        for (RuleRecord.Text rule : rules) {
            int done = prices.size();
            LearnOptions options = context.options(source)
                    .ruleFiles(files.stream().map(file -> without(file, rule)).toList())
                    .progress(share -> context.tell("share", (done + share) / rules.size()));
            try {
                Model other = new Learner(options).learn(data);
                prices.add(new Price(rule.rule(), ModelView.summary(other), Difference.of(other, model)));
            } catch (InputException needed) {
                prices.add(new Price(rule.rule(), null, String.valueOf(needed.getMessage())));
            }
        }
        return prices;
    }

    /** The other rules keep their lines. A commented copy of the rule, earlier in the file, is not taken for it. */
    private static RuleFile without(RuleFile file, RuleRecord.Text rule) {
        if (!file.path().equals(rule.rule().file())) {
            return file;
        }
        String text = file.text();
        int from = text.lines()
                .limit(rule.rule().line() - 1L)
                .mapToInt(line -> line.length() + 1)
                .sum();
        int start = text.indexOf(rule.text(), from);
        if (start < 0) {
            throw new IllegalStateException("the model misplaces " + rule.rule());
        }
        return new RuleFile(
                file.path(),
                text.substring(0, start)
                        + rule.text().replaceAll("[^\n]", "")
                        + text.substring(start + rule.text().length()),
                file.expert());
    }
}
