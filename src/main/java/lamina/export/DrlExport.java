package lamina.export;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.wording.Wording;
import org.apache.commons.io.IOUtils;

/** A model as one rule file, with a rule for each feature, that needs Drools and nothing of lamina. */
public final class DrlExport {
    /** The words that every exported rule file starts with. */
    public static final String OPENING = "// A model exported by lamina.\n";

    private final Inputs inputs;
    private final DrlFunctions functions;
    private final DrlInputs cells;
    private final StringBuilder rules = new StringBuilder();
    private int salience;

    private DrlExport(Model model) {
        inputs = new Inputs(model);
        functions = new DrlFunctions(inputs);
        cells = new DrlInputs(inputs, functions);
    }

    /** The rule file. {@code keep} names cells to copy into the result. */
    public static String of(Model model, List<String> keep) {
        List<String> names = ColumnNames.result(model.target(), keep, name -> name);
        DrlExport export = new DrlExport(model);
        export.read(model, keep);
        Wording wording = Wording.in(model);
        for (int at = 0; at < model.effects().size(); at++) {
            export.effect("Add feature " + (at + 1), model.effects().get(at), wording);
        }
        export.predict(model.target(), names.subList(keep.size(), names.size()));
        try {
            return OPENING
                    + IOUtils.resourceToString("/lamina/export/export.drl", StandardCharsets.UTF_8)
                    + DrlLetters.helpers(export.inputs)
                    + export.cells.vocabulary()
                    + export.functions
                    + export.rules;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void read(Model model, List<String> keep) {
        List<String> statements = new ArrayList<>();
        keep.stream()
                .map(DrlText::literal)
                .forEach(name -> statements.add(
                        "$s.getResult().put(" + name + ", cell($s.getRow().getCells(), " + name + "));"));
        for (InputColumn input : inputs.columns()) {
            statements.add("row.put(" + DrlText.literal(input.name()) + ", " + cells.read(input) + ");");
        }
        rule("Read the cells", "", "", statements);
        rule(
                "Start from the base",
                "",
                "",
                List.of("$s.setScores(" + DrlText.numbers(model.base().values()) + ");"));
    }

    private void effect(String name, Effect effect, Wording wording) {
        Feature feature = effect.feature();
        List<String> statements = IntStream.range(0, feature.cells())
                .mapToObj(region -> "add($s.getScores(), counts[" + region + "], "
                        + DrlText.numbers(effect.utilities().get(region).values()) + "); "
                        + DrlText.comment(wording.cell(feature, region)))
                .collect(Collectors.toCollection(ArrayList::new));
        if (!effect.defined().isEmpty()
                || feature.members().stream()
                        .anyMatch(member -> !inputs.mayBeNew(member).isEmpty())) {
            statements.add("add($s.getScores(), counts[" + feature.cells() + "] / "
                    + DrlText.number(feature.members().size()) + ", " + DrlText.numbers(effect.average())
                    + "); // a new value counts as average");
        }
        rule(
                name,
                effect.name() + ": " + wording.feature(feature),
                "double[] counts = " + functions.counts(effect) + ";",
                statements);
    }

    private void predict(Target target, List<String> names) {
        Target.Threshold threshold = target.threshold();
        String call = target.numeric()
                ? "$s.getResult().put(\"prediction\", "
                        + switch (target.link()) {
                            case IDENTITY -> "$s.getScores()[0]";
                            case LOG -> "StrictMath.exp($s.getScores()[0])";
                            case NOT_NEGATIVE -> "Math.max(0, $s.getScores()[0])";
                        }
                        + ");"
                : "classify($s.getResult(), $s.getScores(), " + functions.list(target.classes()) + ", "
                        + functions.list(names.subList(1, names.size())) + ", "
                        + (threshold == null
                                ? "-1, 0"
                                : target.classes().indexOf(threshold.label()) + ", "
                                        + DrlText.number(threshold.probability()))
                        + ");";
        rule(
                "Predict",
                "",
                "",
                List.of(
                        call,
                        "Row scored = $s.getRow();",
                        "modify(scored) { setResult($s.getResult()) }",
                        "delete($s);"));
    }

    /** A rule that fires after all that were written before it; or several, if one would be too long for Java. */
    private void rule(String name, String comment, String opening, List<String> statements) {
        List<List<String>> runs = DrlFunctions.runs(statements);
        for (int run = 0; run < runs.size(); run++) {
            rules.append(comment.isEmpty() ? "\n" : "\n" + DrlText.comment(comment) + "\n")
                    .append("rule \"" + name + (run == 0 ? "" : ", part " + (run + 1)) + "\"\n")
                    .append("    salience " + --salience
                            + "\nwhen\n    $s : Scoring()\nthen\n    Map row = $s.getValues();\n");
            Stream.concat(Stream.of(opening), runs.get(run).stream())
                    .filter(statement -> !statement.isEmpty())
                    .forEach(statement -> rules.append("    " + statement + "\n"));
            rules.append("end\n");
        }
    }
}
