package lamina.table.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import lamina.table.Names;
import lamina.table.ReadOptions;
import lamina.table.Reading;
import lamina.table.format.DataFile;
import lamina.table.format.FastaLines;
import org.jspecify.annotations.Nullable;

/** The part that each column of a file plays, by its index. A part that no column plays is -1. */
record Roles(
        List<String> names,
        int target,
        int weight,
        int count,
        int group,
        int time,
        int sequence,
        Set<Integer> ignored) {
    static final int NONE = -1;

    static Roles of(DataFile file, ReadOptions options) {
        Reading earlier = options.earlier();
        boolean fasta = file.isFasta();
        int weight = find(file, options.weight, "--weight", earlier.weight());
        int group = find(file, options.group, "--group", earlier.group());
        int count = find(file, options.count, "--count", earlier.count());
        int time = find(file, options.time, "--time", earlier.time());
        int sequence = find(file, options.sequence, "--sequence", fasta ? FastaLines.SEQUENCE : earlier.sequence());
        Set<Integer> ignored = new TreeSet<>();
        Arrays.stream(file.requireAll(options.ignore, "for --ignore")).forEach(ignored::add);
        earlier.ignored().stream()
                .map(file::find)
                .filter(column -> column != NONE)
                .forEach(ignored::add);
        int target = options.target != null
                ? file.require(options.target, "for the target")
                : IntStream.range(0, file.names().size())
                        .filter(column -> column != weight
                                && column != group
                                && column != count
                                && column != time
                                && column != sequence
                                && !ignored.contains(column)
                                && !file.header().isInvented(file.names().get(column)))
                        .max()
                        .orElseThrow(() -> file.refusal("no column is left to predict. Name one with --target."));
        Set<Integer> taken = new HashSet<>();
        for (int column : new int[] {target, weight, count, group, time, sequence}) {
            // The time may order the rows without being an input.
            if (column != NONE && (!taken.add(column) || (ignored.contains(column) && column != time))) {
                throw file.refusal(
                        "column " + Names.quote(file.names().get(column))
                                + " is named by two of --target, --weight, --count, --group, --time, --sequence and --ignore. Give it one part.");
            }
        }
        // A header line of one word is both the id and the label.
        if (fasta && !taken.contains(file.find(FastaLines.ID))) {
            ignored.add(file.find(FastaLines.ID));
        }
        List<String> names = new ArrayList<>(file.names());
        for (String known : options.known.keySet()) {
            if (!names.contains(known)
                    && file.find(known) != NONE
                    && !options.known.containsKey(names.get(file.find(known)))) {
                names.set(file.find(known), known);
            }
        }
        if (sequence != NONE && earlier.sequence() != null) {
            names.set(sequence, earlier.sequence());
        }
        return new Roles(names, target, weight, count, group, time, sequence, ignored);
    }

    /** The column that an option names, which must be there; or else the one that played the part before, if it is. */
    private static int find(DataFile file, @Nullable String name, String option, @Nullable String before) {
        return name != null ? file.require(name, "for " + option) : before != null ? file.find(before) : NONE;
    }

    boolean isInput(int column) {
        return column != target && column != weight && column != count && column != group && !ignored.contains(column);
    }

    @Nullable
    String name(int column) {
        return column == NONE ? null : names.get(column);
    }
}
