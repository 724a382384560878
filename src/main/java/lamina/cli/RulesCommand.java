package lamina.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import lamina.engine.compile.BuiltInRules;
import lamina.engine.compile.RuleIndex;
import lamina.table.AtomicFile;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "rules",
        description = "Lists the built-in rules in the order of the method, or copies them out for editing.",
        footer = {"%nExample:", "  lamina rules --copy my-rules", "  lamina learn data.csv --rulebase my-rules"})
@SuppressWarnings("NullAway.Init")
final class RulesCommand implements Runnable {
    private static final String CONTENTS = "README.md";

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--copy",
            paramLabel = "DIR",
            description = "Writes the rule files there. It never replaces an edited one.")
    private @Nullable Path folder;

    @Override
    public void run() {
        String contents = contents();
        if (folder != null) {
            BuiltInRules.writeCopy(folder);
            if (Files.notExists(folder.resolve(CONTENTS))) {
                AtomicFile.write(folder.resolve(CONTENTS), contents);
            }
            spec.commandLine()
                    .getErr()
                    .println("Wrote " + BuiltInRules.FILES.size() + " rule files. Use them with --rulebase " + folder
                            + ".");
            return;
        }
        List<RuleIndex.Entry> rules = RuleIndex.read(BuiltInRules.FILES.stream()
                .sorted(Comparator.comparingInt(
                        file -> contents.indexOf("[`" + Path.of(file.path()).getFileName())))
                .toList());
        int width = rules.stream().mapToInt(rule -> place(rule).length()).max().orElse(0);
        for (RuleIndex.Entry rule : rules) {
            spec.commandLine()
                    .getOut()
                    .printf(
                            "%-" + width + "s  %-11s %s\n",
                            place(rule),
                            rule.phase(),
                            rule.place().name());
        }
    }

    /** The table of contents, which names the files in the order of the method. */
    private static String contents() {
        try {
            return IOUtils.resourceToString(
                    "lamina/rules/" + CONTENTS, StandardCharsets.UTF_8, RulesCommand.class.getClassLoader());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String place(RuleIndex.Entry rule) {
        return rule.place().file() + ":" + rule.place().line();
    }
}
