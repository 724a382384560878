package lamina.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import lamina.LearnOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that runs rules. */
public final class RuleFileOptions {
    @Option(names = "--rules", paramLabel = "FILE", description = "An expert's rule file. May be repeated.")
    private List<Path> rules = new ArrayList<>();

    @Option(
            names = "--rulebase",
            paramLabel = "DIR",
            description = "An edited copy of the built-in rules, used in their place.")
    private @Nullable Path rulebase;

    public LearnOptions options() {
        LearnOptions options = new LearnOptions().rulebase(rulebase);
        rules.forEach(options::rules);
        return options;
    }
}
