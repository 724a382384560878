package lamina.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command line. */
@Command(
        name = "lamina",
        mixinStandardHelpOptions = true,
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
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).execute(args));
    }
}
