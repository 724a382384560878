package lamina.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import lamina.LearnOptions;
import lamina.Learner;
import lamina.model.provenance.RulePlace;
import lamina.model.provenance.RuleRecord;
import lamina.model.wording.Wording;
import lamina.table.Dataset;
import lamina.table.InputException;
import lamina.table.Names;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = "Compiles rule files and checks their names against the data, without learning.",
        footer = {"%nExamples:", "  lamina check loans.csv --rules loans.drl", "  lamina check --domain domains/poker"})
final class CheckCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "0..1",
            paramLabel = "DATA",
            description = "The table whose columns, values and classes the rules name.")
    private @Nullable Path file;

    @Mixin
    private DataOptions data;

    @Mixin
    private RuleOptions rules;

    @Override
    public void run() {
        Dataset dataset = rules.data(file).map(data::read).orElse(null);
        LearnOptions options = rules.options();
        if (!options.hasOwnRules()) {
            throw new InputException("check needs rules to check: give --rules FILE, --domain DIR or --rulebase DIR");
        }
        List<RuleRecord.Outcome> outcomes = new Learner(options).check(dataset);
        PrintWriter out = spec.commandLine().getOut();
        for (RuleRecord.Outcome outcome : outcomes) {
            RulePlace rule = outcome.rule();
            out.println(rule.file() + ":" + rule.line() + " \"" + Wording.printable(rule.name()) + "\": "
                    + (outcome.firings() == 0
                            ? "has not fired before the search"
                            : "fired " + Names.count(outcome.firings(), "time")));
            outcome.findings().forEach(finding -> out.println("    - " + finding));
        }
        out.println("No errors in " + (outcomes.isEmpty() ? "the rules" : Names.count(outcomes.size(), "rule")) + "."
                + (dataset == null
                        ? " Columns, values and classes were not checked: name the data to check them."
                        : ""));
    }
}
