package lamina.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import lamina.Lamina;
import lamina.Learner;
import lamina.model.Model;
import lamina.table.Dataset;
import lamina.table.InputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "why-not",
        description = "Puts some columns through the rules, and says why they form no pattern.",
        footer = {"%nExample:", "  lamina why-not model.json loans.csv age,income --rules loans.drl"})
final class WhyNotCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "MODEL", description = "The model that lacks the pattern.")
    private Path modelFile;

    @Parameters(
            index = "1",
            paramLabel = "DATA",
            description = "The table that it was learned from, or its FASTA files.")
    private Path file;

    @Parameters(
            index = "2..*",
            arity = "1..*",
            split = ",",
            paramLabel = "COL",
            description = "The input or derived columns.")
    private List<String> columns;

    @Mixin
    private DataOptions data;

    @Mixin
    private RuleOptions rules;

    @Override
    public void run() {
        Model model = Lamina.load(modelFile);
        Stream<Path> others = columns.stream()
                .limit(model.reading().sequence() == null ? 0 : columns.size() - 1)
                .takeWhile(name -> new File(name).isFile())
                .map(Path::of);
        List<Path> files =
                Stream.concat(Stream.of(rules.data(file).orElse(file)), others).toList();
        Dataset dataset = data.read(files, model);
        List<String> names = columns.stream()
                .skip(files.size() - 1)
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
        if (names.isEmpty()) {
            throw new InputException("why-not needs at least one column");
        }
        new Learner(rules.options().like(model))
                .whyNot(model, dataset, names)
                .forEach(spec.commandLine().getOut()::println);
    }
}
