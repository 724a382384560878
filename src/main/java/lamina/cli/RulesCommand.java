package lamina.cli;

import java.nio.file.Path;
import java.util.List;
import lamina.engine.compile.BuiltInRules;
import lamina.engine.compile.RuleIndex;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "rules",
        description = "Lists the built-in rules, or copies them out for editing.",
        footer = {"%nExample:", "  lamina rules --copy my-rules", "  lamina learn data.csv --rulebase my-rules"})
@SuppressWarnings("NullAway.Init")
final class RulesCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--copy",
            paramLabel = "DIR",
            description = "Writes the rule files there. It never replaces an edited one.")
    private @Nullable Path folder;

    @Override
    public void run() {
        if (folder != null) {
            BuiltInRules.writeCopy(folder);
            spec.commandLine()
                    .getErr()
                    .println("Wrote " + BuiltInRules.FILES.size() + " rule files. Use them with --rulebase " + folder
                            + ".");
            return;
        }
        List<RuleIndex.Entry> rules = RuleIndex.read(BuiltInRules.FILES);
        int width = rules.stream().mapToInt(rule -> place(rule).length()).max().orElse(0);
        for (RuleIndex.Entry rule : rules) {
            spec.commandLine()
                    .getOut()
                    .printf(
                            "%-" + width + "s  %-11s %s%n",
                            place(rule),
                            rule.phase(),
                            rule.place().name());
        }
    }

    private static String place(RuleIndex.Entry rule) {
        return rule.place().file() + ":" + rule.place().line();
    }
}
