package lamina.table.read;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import lamina.table.Column;
import lamina.table.ColumnType;
import lamina.table.Limits;
import lamina.table.Names;
import lamina.table.NumberColumn;
import lamina.table.ReadOptions;
import lamina.table.Task;
import lamina.table.TextColumn;
import lamina.table.format.DataFile;
import lamina.table.prepare.Unusable;
import lamina.table.read.RawColumn.Spelling;
import org.jspecify.annotations.Nullable;

/** Reads the target column as classes or as numbers. */
public final class TargetReader {
    private final DataFile file;
    private final ReadOptions options;
    private final ColumnReader reader;

    TargetReader(DataFile file, ReadOptions options, ColumnReader reader) {
        this.file = file;
        this.options = options;
        this.reader = reader;
    }

    /** @param typed the columns whose type the user has set */
    Column read(RawColumn raw, Set<String> typed) {
        String name = Names.quote(raw.name());
        if (options.task == Task.REGRESS) {
            reader.expectNumbers(raw.name());
        }
        ColumnType type = reader.type(raw.name());
        if (options.task == Task.REGRESS && type == ColumnType.TEXT) {
            Spelling word = raw.spellings().stream()
                    .filter(spelling -> spelling.cell.numeral("") == null)
                    .findFirst()
                    .orElseThrow();
            throw file.refusal(
                    word.line,
                    "the target " + name + " must be a number, but here it is " + Names.quote(word.text)
                            + ". Correct the cell, give it to --missing, or use --task classify.");
        }
        if (type != ColumnType.TEXT) {
            raw.spellings().forEach(spelling -> spelling.missing |= MissingValues.amongNumbers(spelling.text));
        }
        boolean classes = options.task == null
                && type == ColumnType.NUMBER
                && !typed.contains(raw.name())
                && areFewWholeNumbers(raw);
        Column target = classes ? reader.categories(raw) : reader.read(raw);
        for (Spelling spelling : target instanceof NumberColumn ? raw.spellings() : List.<Spelling>of()) {
            Numeral numeral = spelling.cell.numeral("");
            if (numeral != null && Double.isInfinite(numeral.value())) {
                throw file.refusal(spelling.line, infinite(raw.name(), spelling.text));
            }
        }
        // Rows for a model that exists already may well be few, and all alike.
        if (options.earlier == null) {
            checkLearnable(target.select(labelledRows(target)));
        }
        return target;
    }

    /** The rows that have a target. A cell such as "." is known to be missing only once the column is seen to hold numbers. */
    int[] labelledRows(Column target) {
        int[] rows = IntStream.range(0, target.size())
                .filter(row -> target.value(row) != null)
                .toArray();
        if (rows.length == 0) {
            throw file.refusal("no row has a value in the target column " + Names.quote(target.name()) + ". Add some.");
        }
        return rows;
    }

    static String infinite(String column, String cell) {
        return "the target " + Names.quote(column) + " must be finite, but here it is " + Names.quote(cell)
                + ". Correct the cell, or give --missing=" + Names.quote(cell) + " to skip such rows.";
    }

    private static boolean areFewWholeNumbers(RawColumn raw) {
        List<@Nullable Numeral> numerals = raw.spellings().stream()
                .filter(spelling -> !spelling.missing)
                .<@Nullable Numeral>map(spelling -> spelling.cell.numeral(""))
                .toList();
        long rows = raw.spellings().stream().mapToLong(cell -> cell.rows).sum();
        long distinct = numerals.stream()
                .filter(Objects::nonNull)
                .mapToDouble(Numeral::value)
                .distinct()
                .count();
        return raw.unspelt() == 0
                && numerals.stream().allMatch(numeral -> numeral != null && numeral.value() % 1 == 0)
                && areFew(distinct, rows);
    }

    /** Whether so many different whole numbers in so many rows are classes. */
    public static boolean areFew(long distinct, long rows) {
        return distinct <= ColumnProfile.FEW && (distinct <= 2 || distinct * distinct <= 2 * rows);
    }

    private void checkLearnable(Column target) {
        String name = Names.quote(target.name());
        Object first = target.value(0);
        if (IntStream.range(0, target.size()).allMatch(row -> Objects.equals(first, target.value(row)))) {
            throw file.refusal(
                    "every row has "
                            + Names.quote(
                                    first instanceof Double number ? Numeral.spell(number) : String.valueOf(first))
                            + " in the target column " + name
                            + ". With a single class or value there is nothing to learn: add rows with another, or name the right column with --target.");
        } else if (target instanceof TextColumn labels && labels.values().size() > Limits.CLASSES) {
            throw file.refusal("the target " + name + " has "
                    + Names.count(labels.values().size(), "different value") + ", past the limit of " + Limits.CLASSES
                    + " classes. Name the right column with --target, or use --task regress for numbers.");
        } else if (target instanceof TextColumn labels && options.task == null && Unusable.isId(labels)) {
            throw file.refusal("nearly every row has its own value in the target column " + name
                    + ", as in an ID. Name the right column with --target.");
        }
    }

    String note(Column target) {
        String kind = target instanceof TextColumn
                ? "classes"
                : reader.type(target.name()) == ColumnType.DATE ? "days since 1970-01-01" : "numbers";
        return "Read as the target's " + kind + ": " + Names.quote(target.name())
                + (options.target == null ? ", the last column." : ".");
    }
}
