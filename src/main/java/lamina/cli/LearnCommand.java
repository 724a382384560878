package lamina.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.Learner;
import lamina.explain.Summary;
import lamina.model.Model;
import lamina.model.file.ModelFile;
import lamina.table.Dataset;
import lamina.table.InputException;
import lamina.table.ReadOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "learn",
        description = "Builds features and an evaluation function, prints them, and writes the model.",
        footer = {
            "%nExamples:",
            "  lamina learn --domain domains/tic-tac-toe",
            "  lamina learn loans.csv --target default --ignore id --out loans.json",
            "  lamina learn bound.fa free.fa",
            "  lamina learn boards.csv --layout grid:8x8 --rules mine.drl"
        })
@SuppressWarnings("NullAway.Init")
public final class LearnCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "0..*",
            paramLabel = "DATA",
            description = "The table to learn from, where - is standard input; or a FASTA file for each class.")
    private List<Path> files = List.of();

    @Option(names = "--out", paramLabel = "MODEL", description = "Where to write the model. Default: model.json.")
    private Path out = Path.of("model.json");

    @Mixin
    private DataOptions data;

    @Mixin
    private RuleOptions rules;

    @Option(
            names = "--method",
            paramLabel = "auto|pls0|pls1|mrp|hfc",
            description = "Which rules may propose features. Default: auto, all of them.")
    private LearnOptions.Method method = LearnOptions.Method.AUTO;

    @Option(names = "--effort", paramLabel = "quick|normal|deep", description = "The search's budget. Default: normal.")
    private LearnOptions.Effort effort = LearnOptions.Effort.NORMAL;

    @Option(
            names = "--loss",
            paramLabel = "auto|squared|relative|count|robust",
            description = "How a numeric target errs. Default: auto, which lets the data choose.")
    private String loss = "auto";

    @Option(
            names = "--exposure",
            paramLabel = "COL",
            description = "The target is in proportion to this column, as claims are to years insured.")
    private @Nullable String exposure;

    @Option(
            names = "--max-features",
            paramLabel = "N",
            description = "The best model of at most N features, with no corrections.")
    private @Nullable Integer maxFeatures;

    @Option(names = "--threshold", paramLabel = "CLASS=P", description = "Predict this class from probability P up.")
    private @Nullable String threshold;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The same data, rules and seed give the same model. Default: 0.")
    private long seed;

    @Option(names = "--threads", paramLabel = "N", description = "Never changes the model. Default: one a processor.")
    private @Nullable Integer threads;

    /** The data file. */
    public Path source() {
        return rules.data(files.isEmpty() ? null : files.get(0))
                .orElseThrow(() ->
                        new InputException("learn needs a data file: name one, or a --domain that has a data.csv"));
    }

    public ReadOptions reading() {
        return data.options().classFiles(files.stream().skip(1).toList());
    }

    public LearnOptions options() {
        LearnOptions options = rules.options()
                .method(method)
                .effort(effort)
                .seed(seed)
                .loss(loss.toLowerCase(Locale.ROOT))
                .exposure(exposure);
        Optional.ofNullable(maxFeatures).ifPresent(options::maxFeatures);
        Optional.ofNullable(threads).ifPresent(options::threads);
        Optional.ofNullable(threshold).ifPresent(text -> setThreshold(options, text));
        return options;
    }

    @Override
    public void run() {
        Path source = source();
        LearnOptions options = options();
        OutFile.MODEL.check(out);
        // Loading the rules keeps only one thread busy.
        CompletableFuture<Dataset> reading = CompletableFuture.supplyAsync(() -> Dataset.read(source, reading()));
        CompletableFuture<Void> prepared = reading.thenRunAsync(ModelFile::prepare);
        Model model;
        try (TerminalProgress progress = new TerminalProgress("Learning")) {
            model = new Learner(options.progress(progress)).learn(reading.join());
        }
        prepared.join();
        Lamina.save(model, out);
        PrintWriter results = spec.commandLine().getOut();
        reading.join().notes().forEach(results::println);
        results.print(Summary.of(model));
        spec.commandLine().getErr().println("The model is in " + out + ".");
    }

    private static void setThreshold(LearnOptions options, String text) {
        ClassAndNumber asked = ClassAndNumber.threshold(text);
        options.threshold(asked.label(), asked.number());
    }
}
