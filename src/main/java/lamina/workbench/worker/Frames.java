package lamina.workbench.worker;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lamina.Learner;
import lamina.explain.ModelWords;
import lamina.explain.Summary;
import lamina.model.Model;
import lamina.model.Prediction;
import lamina.model.RowReader;
import lamina.model.Scorer;
import lamina.table.Dataset;
import lamina.table.InputException;
import lamina.table.ReadOptions;

/** The jobs of the Python package. Python keeps each model's bytes, so a worker can be replaced at any time. */
final class Frames {
    /** The notes about columns and rows that were given but not learned from. */
    private static final Pattern LEFT_OUT = Pattern.compile("Set aside |Skipped |Left out ");

    /**
     * What Python must know of a model.
     *
     * @param columns those that a prediction needs
     * @param parts the columns of {@code transform}
     * @param unnamed how many columns the training file had if it had no header, and else 0
     */
    record Outline(
            String target,
            List<String> classes,
            Set<String> columns,
            List<String> parts,
            int unnamed,
            String summary,
            List<String> warnings) {}

    private Frames() {}

    static Outline fit(JobContext context, Job.Fit job) {
        Commands.Learn learn = context.commands().learn(job.arguments());
        Learner learner = new Learner(learn.options().estimate(job.estimate()).cancelWhen(context::cancelled));
        Dataset data = Dataset.read(learn.source(), learn.reading());
        Model model = learner.learn(data);
        learn.saveOut(model);
        List<String> warnings = new ArrayList<>();
        data.notes().stream().filter(note -> LEFT_OUT.matcher(note).lookingAt()).forEach(warnings::add);
        warnings.addAll(ModelWords.cautions(model));
        return outline(model, data.notes(), warnings);
    }

    static Outline outline(Model model, List<String> notes, List<String> warnings) {
        return new Outline(
                model.target().name(),
                model.target().classes(),
                model.columns(),
                model.effects().stream()
                        .flatMap(effect -> model.target().perOutput(effect.name()))
                        .toList(),
                model.reading().unnamed(),
                String.join(
                        "\n",
                        Stream.concat(notes.stream(), Stream.of(Summary.of(model)))
                                .toList()),
                warnings);
    }

    /** Returns the notes about the rows. */
    static List<String> score(JobContext context, Job.Score job) {
        JobContext.Compiled compiled = context.compiled(Path.of(job.model()), job.hash());
        Model model = compiled.model();
        Scorer scorer = compiled.evaluator().scorer();
        try (RowReader rows = RowReader.open(model, Path.of(job.data()), new ReadOptions());
                DataOutputStream out =
                        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(Path.of(job.out()))))) {
            while (rows.next()) {
                if (context.cancelled()) {
                    throw new CancellationException();
                } else if (job.parts()) {
                    write(scorer.parts(rows.row()), out);
                } else {
                    Prediction prediction = Prediction.of(model.target(), scorer.outputs(rows.row()));
                    out.writeDouble(prediction.value());
                    write(prediction.probabilities(), out);
                }
            }
            return rows.notes();
        } catch (IOException e) {
            throw InputException.of(job.out(), "write", e);
        }
    }

    private static void write(double[] numbers, DataOutputStream out) throws IOException {
        for (double number : numbers) {
            out.writeDouble(number);
        }
    }
}
