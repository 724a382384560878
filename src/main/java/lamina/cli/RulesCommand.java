package lamina.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import lamina.engine.compile.RuleFile;
import lamina.engine.compile.RuleIndex;
import lamina.model.RulePlace;
import lamina.table.AtomicFile;
import lamina.table.InputException;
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
        List<RuleFile> files = RuleFile.builtIn();
        if (folder != null) {
            copy(files, folder);
            return;
        }
        for (RuleIndex.Entry entry : new RuleIndex(files).entries()) {
            RulePlace rule = entry.text().rule();
            spec.commandLine()
                    .getOut()
                    .printf("%-26s %-11s %s%n", rule.file() + ":" + rule.line(), entry.phase(), rule.name());
        }
    }

    private void copy(List<RuleFile> files, Path into) {
        Function<RuleFile, Path> place =
                file -> into.resolve(Path.of(file.path()).getFileName());
        try {
            Files.createDirectories(into);
            for (RuleFile file : files) {
                if (Files.exists(place.apply(file))
                        && !Files.readString(place.apply(file)).equals(file.text())) {
                    throw new InputException(place.apply(file)
                            + ": this file differs from the built-in one and would be lost; copy to a new folder");
                }
            }
        } catch (IOException e) {
            throw InputException.of(into.toString(), "write", e);
        }
        files.forEach(file -> AtomicFile.write(place.apply(file), file.text()));
        spec.commandLine()
                .getErr()
                .println("Wrote " + files.size() + " rule files. Use them with --rulebase " + into + ".");
    }
}
