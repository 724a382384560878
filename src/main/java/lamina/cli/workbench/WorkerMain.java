package lamina.cli.workbench;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.cli.LearnCommand;
import lamina.cli.Main;
import lamina.cli.OutFile;
import lamina.model.Model;
import lamina.table.InputException;
import lamina.table.ReadOptions;
import lamina.workbench.worker.Commands;
import lamina.workbench.worker.WorkerLoop;
import picocli.CommandLine;

/** Where a worker process of the workbench starts. */
public final class WorkerMain implements Commands {
    public static void main(String[] args) throws InterruptedException {
        WorkerLoop.serve(new WorkerMain());
    }

    private record Parsed(LearnCommand command, Optional<Path> out) implements Learn {
        @Override
        public Path source() {
            return command.source();
        }

        @Override
        public ReadOptions reading() {
            return command.reading();
        }

        @Override
        public LearnOptions options() {
            return command.options();
        }

        @Override
        public void checkOut() {
            out.ifPresent(OutFile.MODEL::check);
        }

        @Override
        public void saveOut(Model model) {
            checkOut();
            out.ifPresent(file -> Lamina.save(model, file));
        }
    }

    @Override
    public Learn learn(List<String> arguments) {
        LearnCommand command = new LearnCommand();
        try {
            CommandLine.ParseResult parsed =
                    Main.configured(new CommandLine(command)).parseArgs(arguments.toArray(String[]::new));
            return new Parsed(command, Optional.ofNullable(parsed.matchedOptionValue("--out", null)));
        } catch (CommandLine.ParameterException e) {
            throw new InputException(String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    public Printed run(List<String> arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        if (Main.run(arguments.toArray(String[]::new), new PrintWriter(out), new PrintWriter(err)) != 0) {
            throw new InputException(err.toString().strip());
        }
        return new Printed(out.toString(), err.toString().strip());
    }

    @Override
    public String message(Throwable failure) {
        StringWriter text = new StringWriter();
        Main.failed(failure, new PrintWriter(text));
        return text.toString().strip();
    }
}
