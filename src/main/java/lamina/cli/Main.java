package lamina.cli;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import lamina.model.Version;
import lamina.table.InputException;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command line. */
@Command(
        name = "lamina",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Main.class,
        subcommands = {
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
            ExportCommand.class,
            GenerateCommand.class,
            TrainCommand.class,
            SolveCommand.class,
            MatchCommand.class
        })
public final class Main implements CommandLine.IVersionProvider {
    public static void main(String[] args) {
        PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        System.exit(run(args, out, err));
    }

    /** Runs one command. The status is 0 when it is done, 2 for wrong input, and 1 for a fault of lamina's own. */
    public static int run(String[] args, PrintWriter out, PrintWriter err) {
        int status = new CommandLine(new Main())
                .setOut(out)
                .setErr(err)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (failure instanceof InputException) {
                        err.println(failure.getMessage());
                        return 2;
                    }
                    throw failure;
                })
                .execute(args);
        out.flush();
        err.flush();
        return status;
    }

    @Override
    public String[] getVersion() {
        return new String[] {"lamina " + Version.current()};
    }
}
