package lamina.cli.workbench;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import lamina.cli.Bounds;
import lamina.cli.LearnCommand;
import lamina.cli.Main;
import lamina.table.InputException;
import lamina.workbench.Workbench;
import lamina.workbench.folder.Folder;
import lamina.workbench.folder.LearnOption;
import lamina.workbench.folder.Recipe;
import lamina.workbench.worker.WorkerProcess;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "workbench",
        description = "Serves a page on which to read the data, add knowledge, learn, compare and ask why.",
        footer = {
            "%nIt works in the current folder, and prints its address. Each model is kept in lamina-workbench/runs/,",
            "and written to --out only if that is given.",
            "%nExamples:",
            "  lamina workbench",
            "  lamina workbench loans.csv --rules loans.drl"
        })
public final class WorkbenchCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(names = "--port", paramLabel = "N", description = "The port on this machine. Default: any free one.")
    private int port;

    @Option(names = "--no-browser", description = "Only prints the address.")
    private boolean noBrowser;

    @Mixin
    private LearnCommand learn;

    @Override
    public Integer call() throws InterruptedException {
        List<LearnOption> options = new CommandLine(new LearnCommand())
                .getCommandSpec().options().stream()
                        .map(WorkbenchCommand::describe)
                        .toList();
        Recipe given = given(options);
        Set<String> named = new HashSet<>(given.data());
        options.stream().filter(LearnOption::file).forEach(option -> named.addAll(given.values(option.name())));
        Workbench.Setup setup = new Workbench.Setup(
                Path.of(""),
                given,
                named,
                Bounds.within("--port", port, 0, 65_535),
                options,
                exports(),
                new WorkerProcess.Launch(WorkerMain.class, new WorkerMain().message(new OutOfMemoryError())));
        try (Workbench workbench = new Workbench(setup)) {
            PrintWriter out = spec.commandLine().getOut();
            out.println(workbench.address());
            out.flush();
            boolean opened = !noBrowser && workbench.openBrowser();
            spec.commandLine()
                    .getErr()
                    .println(
                            (opened ? "Opening this address" : "Open this address")
                                    + " in a browser. Keep it to yourself: whoever has it can run code as you. Ctrl+C stops the workbench.");
            workbench.join();
        }
        return 0;
    }

    private static LearnOption describe(OptionSpec option) {
        return new LearnOption(
                option.longestName(),
                option.arity().max() == 0 ? "" : option.paramLabel(),
                String.join(" ", option.description()),
                option.isMultiValue(),
                List.of(option.auxiliaryTypes()).contains(Path.class));
    }

    /** The words that were meant for {@code learn}. Those that are wrong whatever the data are refused here. */
    private Recipe given(List<LearnOption> options) {
        learn.options();
        learn.reading();
        Map<String, List<String>> values = new LinkedHashMap<>();
        for (LearnOption option : options) {
            List<String> words = spec.findOption(option.name()).originalStringValues();
            if (spec.commandLine().getParseResult().hasMatchedOption(option.name())) {
                values.put(option.name(), option.label().isEmpty() ? List.of() : words);
            }
        }
        List<String> data = new ArrayList<>(spec.positionalParameters().get(0).originalStringValues());
        if (data.isEmpty() && values.containsKey(Recipe.DOMAIN)) {
            String file = Folder.in(values.get(Recipe.DOMAIN).get(0), "data.csv");
            data.addAll(Files.exists(Path.of(file)) ? List.of(file) : List.of());
        }
        for (String file : data) {
            if (!Files.isRegularFile(Path.of(file)) && !Files.isDirectory(Path.of(file))) {
                throw new InputException(file + ": there is no such file. The workbench reads its data again and again,"
                        + " so they must be in a plain file.");
            }
        }
        return new Recipe(data, values);
    }

    /** Each language of {@code export}, and SQL for each engine. */
    private static List<List<String>> exports() {
        CommandSpec export = Objects.requireNonNull(
                        Main.commandLine("export").getSubcommands().get("export"))
                .getCommandSpec();
        List<List<String>> exports = new ArrayList<>();
        for (String language : choices(export, "--to")) {
            if (language.equals("sql")) {
                choices(export, "--dialect")
                        .forEach(dialect -> exports.add(List.of("--to", language, "--dialect", dialect)));
            } else {
                exports.add(List.of("--to", language));
            }
        }
        return exports;
    }

    private static List<String> choices(CommandSpec command, String option) {
        return Arrays.asList(command.findOption(option).paramLabel().split("\\|", -1));
    }
}
