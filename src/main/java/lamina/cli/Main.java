package lamina.cli;

import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import lamina.cli.search.MatchCommand;
import lamina.cli.search.SolveCommand;
import lamina.cli.search.TrainCommand;
import lamina.cli.workbench.WorkbenchCommand;
import lamina.cli.workbench.WorkerCommand;
import lamina.model.provenance.Version;
import lamina.table.InputException;
import lamina.table.Names;
import org.apache.commons.lang3.exception.ExceptionUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. */
@Command(
        name = "lamina",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.class,
        usageHelpWidth = 100,
        sortOptions = false,
        abbreviateSynopsis = true)
public final class Main implements IVersionProvider {
    private static final int FAULT = 1;
    private static final int WRONG_INPUT = 2;
    private static final List<Class<?>> COMMANDS = List.of(
            LearnCommand.class,
            PredictCommand.class,
            TransformCommand.class,
            EvaluateCommand.class,
            ShowCommand.class,
            WhyCommand.class,
            WhyNotCommand.class,
            CheckCommand.class,
            DiffCommand.class,
            RulesCommand.class,
            DifficultyCommand.class,
            UpdateCommand.class,
            ReportCommand.class,
            WorkbenchCommand.class,
            ExportCommand.class,
            GenerateCommand.class,
            TrainCommand.class,
            SolveCommand.class,
            MatchCommand.class,
            WorkerCommand.class,
            CompletionCommand.class);

    public static void main(String[] args) {
        StandardOutput stream = new StandardOutput();
        PrintWriter err = writer(System.err);
        int status = run(args, writer(stream), err);
        if (stream.loss() != null) {
            err.println("standard output: cannot write it: " + stream.loss());
            status = WRONG_INPUT;
        }
        System.exit(status);
    }

    /** Ends lines with a line feed on any system, as the files that lamina writes do. */
    private static PrintWriter writer(OutputStream stream) {
        return new PrintWriter(stream, true, StandardCharsets.UTF_8) {
            @Override
            public void println() {
                write('\n');
                flush();
            }
        };
    }

    /** Runs one command. The status is 0 when it is done, 2 for wrong input, and 1 for a fault of lamina's own. */
    public static int run(String[] args, PrintWriter out, PrintWriter err) {
        try {
            return configured(commandLine(args.length == 0 ? "" : args[0]))
                    .setOut(out)
                    .setErr(err)
                    .setParameterExceptionHandler((wrong, unused) -> misused(wrong, args, err))
                    .setExecutionExceptionHandler((failure, command, parsed) -> failed(failure, err))
                    .execute(args);
        } catch (OutOfMemoryError e) {
            return failed(e, err);
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** Sets how the words of any command are parsed. */
    public static CommandLine configured(CommandLine line) {
        return line.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Path.class, Main::path);
    }

    private static Path path(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new TypeConversionException(Names.quote(name) + " cannot be the name of a file."
                    + (name.contains("?")
                            ? " Windows passes on only letters of the system's language. Rename the file."
                            : ""));
        }
    }

    /** With only the command of this name, if there is one, since setting up each takes time. */
    public static CommandLine commandLine(String name) {
        CommandLine line = new CommandLine(new Main());
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> command.getAnnotation(Command.class).name().equals(name))
                .toList();
        (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
        // Set last, so that the commands do not inherit them.
        line.getCommandSpec()
                .usageMessage()
                .description("Turns low-level columns into a few readable features that predict.%n")
                .commandListHeading("%nCommands:%n")
                .footer(
                        "%nExamples:",
                        "  lamina generate tic-tac-toe > endings.csv",
                        "  lamina learn endings.csv --out model.json",
                        "  lamina why model.json f1",
                        "  lamina predict model.json endings.csv",
                        "%nlamina COMMAND --help lists a command's options.");
        return line;
    }

    private static int misused(ParameterException wrong, String[] args, PrintWriter err) {
        CommandLine command = wrong.getCommandLine();
        if (args.length == 0) {
            command.usage(err);
        } else if (command.getParent() == null
                && wrong instanceof UnmatchedArgumentException
                && !args[0].startsWith("-")) {
            err.println("there is no command " + Names.quote(args[0]) + ". "
                    + Names.suggest(args[0], command.getSubcommands().keySet()) + " See lamina --help.");
        } else {
            err.println(wrong.getMessage());
            UnmatchedArgumentException.printSuggestions(wrong, err);
            err.println("See " + command.getCommandSpec().qualifiedName() + " --help.");
        }
        return WRONG_INPUT;
    }

    /** A worker thread or the rule engine may have wrapped the true cause. */
    public static int failed(Throwable failure, PrintWriter err) {
        InputException refusal = ExceptionUtils.throwableOfType(failure, InputException.class);
        if (ExceptionUtils.indexOfType(failure, OutOfMemoryError.class) >= 0) {
            long megabytes = Runtime.getRuntime().maxMemory() >> 20;
            err.println("out of memory: this job needs more than the " + megabytes
                    + " MB that Java may use. Allow more, such as with JAVA_OPTS=-Xmx" + (megabytes / 256 + 1)
                    + "g, or use fewer rows, fewer columns (--ignore) or --effort quick.");
            return WRONG_INPUT;
        } else if (refusal != null) {
            err.println(refusal.getMessage());
            return WRONG_INPUT;
        }
        err.println("lamina " + Version.current() + " has a fault of its own. Please report it, with these lines:");
        failure.printStackTrace(err);
        return FAULT;
    }

    @Override
    public String[] getVersion() {
        return new String[] {"lamina " + Version.current()};
    }
}
