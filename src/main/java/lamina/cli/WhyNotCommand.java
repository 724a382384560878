package lamina.cli;

import java.nio.file.Path;
import java.util.List;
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

    @Parameters(index = "1", paramLabel = "DATA", description = "The table that it was learned from.")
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
        Dataset dataset = data.read(rules.data(file).orElse(file), model);
        List<String> names = columns.stream()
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
