package lamina.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lamina.LearnOptions;
import lamina.table.InputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that runs rules. */
final class RuleOptions {
    @Option(
            names = "--domain",
            paramLabel = "DIR",
            description = "A folder of an expert's .drl files. Its data.csv is the default DATA.")
    private @Nullable Path domain;

    @Option(names = "--rules", paramLabel = "FILE", description = "One more rule file. May be repeated.")
    private List<Path> rules = new ArrayList<>();

    @Option(
            names = "--rulebase",
            paramLabel = "DIR",
            description = "An edited copy of the built-in rules, used in their place.")
    private @Nullable Path rulebase;

    @Option(
            names = "--layout",
            paramLabel = "grid:RxC|sequence|checkers",
            description = "Where the input columns sit, in file order. Add @FIRST..LAST to place only a run of them.")
    private @Nullable String layout;

    LearnOptions options() {
        LearnOptions options = new LearnOptions().rulebase(rulebase).layout(layout);
        Optional.ofNullable(domain).ifPresent(options::domain);
        rules.forEach(options::rules);
        return options;
    }

    /** The data file that was named, or else the domain's. */
    Optional<Path> data(@Nullable Path named) {
        if (domain != null && !Files.isDirectory(domain)) {
            throw new InputException(domain + ": there is no such folder");
        }
        return Optional.ofNullable(named).or(() -> Optional.ofNullable(domain)
                .map(folder -> folder.resolve("data.csv"))
                .filter(Files::exists));
    }
}
