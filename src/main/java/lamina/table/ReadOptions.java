package lamina.table;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How to read a file, and the parts that its columns play. Whatever is not set is decided from the file. */
public final class ReadOptions {
    @Nullable
    public String target;

    @Nullable
    public Task task;

    @Nullable
    public String weight;

    @Nullable
    public String group;

    @Nullable
    public String count;

    @Nullable
    public String time;

    public List<String> ignore = List.of();

    @Nullable
    public String sheet;

    public boolean header = true;
    List<String> missing = List.of();

    @Nullable
    public String sequence;

    public List<Path> classFiles = List.of();
    public Charset encoding = StandardCharsets.UTF_8;

    @Nullable
    public DecimalMark decimal;

    @Nullable
    public DateOrder dates;

    public final Map<String, ColumnType> types = new LinkedHashMap<>();
    public final Map<String, List<String>> known = new LinkedHashMap<>();

    @Nullable
    public Reading earlier;

    /** The column to predict. The default is the last. */
    public ReadOptions target(@Nullable String column) {
        target = column;
        return this;
    }

    public ReadOptions task(@Nullable Task value) {
        task = value;
        return this;
    }

    public ReadOptions weight(@Nullable String column) {
        weight = column;
        return this;
    }

    public ReadOptions group(@Nullable String column) {
        group = column;
        return this;
    }

    /** The column that says how many equal rows each row stands for. */
    public ReadOptions count(@Nullable String column) {
        count = column;
        return this;
    }

    /** The column of numbers or dates that gives the rows' order in time. The default is an input of dates. */
    public ReadOptions time(@Nullable String column) {
        time = column;
        return this;
    }

    public ReadOptions ignore(List<String> columns) {
        ignore = List.copyOf(columns);
        return this;
    }

    /** A workbook's sheet, by name or by number from 1. */
    public ReadOptions sheet(@Nullable String name) {
        sheet = name;
        return this;
    }

    /** Without a header, the columns are c1, c2 and so on. */
    public ReadOptions header(boolean present) {
        header = present;
        return this;
    }

    /** More spellings of a missing value. */
    public ReadOptions missing(List<String> spellings) {
        missing = List.copyOf(spellings);
        return this;
    }

    /** More FASTA files. With the first, each is then one class, named after the file. */
    public ReadOptions classFiles(List<Path> others) {
        classFiles = List.copyOf(others);
        return this;
    }

    /** A column of strings to read letter by letter. */
    public ReadOptions sequence(@Nullable String column) {
        sequence = column;
        return this;
    }

    public ReadOptions encoding(Charset charset) {
        encoding = charset;
        return this;
    }

    public ReadOptions decimal(@Nullable DecimalMark mark) {
        decimal = mark;
        return this;
    }

    public ReadOptions dates(@Nullable DateOrder order) {
        dates = order;
        return this;
    }

    /** Sets a column's type. It is then never set aside as an ID or a key. */
    public ReadOptions type(String column, ColumnType type) {
        types.put(column, type);
        return this;
    }

    /** A column that a model knows: its name and these values keep their spelling, however this file spells them. */
    public ReadOptions known(String column, List<String> values) {
        known.put(column, values);
        return this;
    }

    /** Whatever these options leave open is as it was for an earlier file. */
    public ReadOptions after(Reading reading) {
        earlier = reading;
        return this;
    }

    public Reading earlier() {
        return Objects.requireNonNullElse(earlier, Reading.PLAIN);
    }

    public List<String> allMissing() {
        return Stream.concat(earlier().missing().stream(), missing.stream())
                .distinct()
                .toList();
    }
}
