package lamina.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import lamina.LearnOptions;
import lamina.table.InputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that runs rules on a table. */
final class RuleOptions {
    @Option(
            names = "--domain",
            paramLabel = "DIR",
            description = "A folder of an expert's .drl files. Its data.csv is the default DATA.")
    private @Nullable Path domain;

    @Mixin
    private RuleFileOptions files;

    @Option(
            names = "--layout",
            paramLabel = "grid:RxC|sequence|checkers",
            description = "Where the input columns sit, in file order. Add @FIRST..LAST to place only a run of them.")
    private @Nullable String layout;

    LearnOptions options() {
        LearnOptions options = files.options().layout(layout);
        Optional.ofNullable(domain).ifPresent(options::domain);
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
