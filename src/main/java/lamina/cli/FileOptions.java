package lamina.cli;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import lamina.table.DateOrder;
import lamina.table.DecimalMark;
import lamina.table.ReadOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads a data file. */
public class FileOptions {
    @Option(
            names = "--sheet",
            paramLabel = "NAME",
            description = "A workbook's sheet, by name or number. Default: the first with a table.")
    private @Nullable String sheet;

    @Option(names = "--no-header", description = "The first row is data. The columns are c1, c2 and so on.")
    private boolean noHeader;

    @Option(
            names = "--missing",
            paramLabel = "TEXT",
            split = ",",
            description = "More spellings of a missing value, such as -999.")
    private List<String> missing = new ArrayList<>();

    @Option(
            names = "--decimal",
            paramLabel = "point|comma",
            description = "The decimal mark, where 1,234 could be read both ways.")
    private @Nullable DecimalMark decimal;

    @Option(
            names = "--dates",
            paramLabel = "dmy|mdy",
            description = "The order of day and month, where 01/02/2024 could be read both ways.")
    private @Nullable DateOrder dates;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "Such as windows-1252. Default: UTF-8, or what a byte-order mark says.")
    private Charset encoding = StandardCharsets.UTF_8;

    public ReadOptions options() {
        return new ReadOptions()
                .sheet(sheet)
                .header(!noHeader)
                .missing(missing)
                .decimal(decimal)
                .dates(dates)
                .encoding(encoding);
    }
}
