package lamina.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import lamina.model.Model;
import lamina.table.ColumnType;
import lamina.table.Dataset;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.ReadOptions;
import lamina.table.Task;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads examples. */
final class DataOptions extends FileOptions {
    @Option(names = "--target", paramLabel = "COL", description = "The column to predict. Default: the last.")
    private @Nullable String target;

    @Option(
            names = "--task",
            paramLabel = "classify|regress",
            description = "Default: classify text or a few whole numbers, and regress otherwise.")
    private @Nullable Task task;

    @Option(names = "--weight", paramLabel = "COL", description = "How much each row matters. Not an input.")
    private @Nullable String weight;

    @Option(
            names = "--count",
            paramLabel = "COL",
            description = "Each row stands for so many equal rows. Not an input.")
    private @Nullable String count;

    @Option(
            names = "--time",
            paramLabel = "COL",
            description = "The rows' order in time; later rows are held out. Default: an input of dates.")
    private @Nullable String time;

    @Option(
            names = "--group",
            paramLabel = "COL",
            description = "Rows with one value here stay on one side of any split. Not an input.")
    private @Nullable String group;

    @Option(names = "--ignore", paramLabel = "COL,...", description = "Columns to leave out.")
    private List<String> ignore = new ArrayList<>();

    @Option(
            names = "--sequence",
            paramLabel = "COL",
            description = "Reads a column of strings, such as DNA, letter by letter.")
    private @Nullable String sequence;

    @Option(
            names = "--type",
            paramLabel = "COL=number|date|text",
            split = "(?<==number|=date|=text),",
            splitSynopsisLabel = ",",
            description = "Sets a column's type.")
    private List<String> types = new ArrayList<>();

    /** The examples in a file, where "-" is standard input. */
    Dataset read(Path file) {
        return Dataset.read(file, options());
    }

    /** The examples in a file, read as the model's training file was: the same target, task and column types. */
    Dataset read(Path file, Model model) {
        return read(List.of(file), model);
    }

    /** The same from one file, or from a FASTA file for each class. */
    Dataset read(List<Path> files, Model model) {
        if (target != null && !target.equalsIgnoreCase(model.target().name())) {
            throw new InputException("the model predicts "
                    + Names.quote(model.target().name()) + ", not " + Names.quote(target) + ". Leave out --target.");
        } else if (task != null && (task == Task.REGRESS) != model.target().numeric()) {
            throw new InputException("the model was learned for the other task. Leave out --task.");
        }
        return model.examples(files.get(0), options().classFiles(files.subList(1, files.size())));
    }

    @Override
    public ReadOptions options() {
        ReadOptions options = super.options()
                .target(target)
                .task(task)
                .weight(weight)
                .count(count)
                .time(time)
                .group(group)
                .ignore(ignore)
                .sequence(sequence);
        for (String setting : types) {
            int equals = setting.lastIndexOf('=');
            ColumnType type = EnumUtils.getEnumIgnoreCase(ColumnType.class, setting.substring(equals + 1));
            if (equals < 1 || type == null) {
                throw new InputException("--type " + setting + ": write it as COL=number, COL=date or COL=text.");
            }
            options.type(setting.substring(0, equals), type);
        }
        return options;
    }
}
