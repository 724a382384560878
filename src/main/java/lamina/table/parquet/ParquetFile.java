package lamina.table.parquet;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import lamina.table.InputException;
import lamina.table.Limits;
import lamina.table.Names;
import lamina.table.read.Cell;
import org.apache.parquet.VersionParser;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** The rows of one Parquet file. A column that no cell can hold is an error only where it is read. */
public final class ParquetFile implements Closeable {
    private static final int BUFFER = 1 << 10;

    private final String file;
    private final FileChannel channel;
    private final List<Field> fields;
    private final boolean indexed;
    private final Iterator<RowGroup> groups;
    private final VersionParser.@Nullable ParsedVersion writer;
    private final List<Supplier<Cell>> columns = new ArrayList<>();
    private long rowsLeft;

    private ParquetFile(String file, FileChannel channel) throws IOException {
        this.file = file;
        this.channel = channel;
        FileMetaData footer = Footer.read(file, channel);
        List<Field> all = Field.all(footer);
        fields = all.stream().filter(field -> !field.isUnnamedIndex()).toList();
        indexed = fields.size() < all.size();
        groups = footer.getRow_groups().iterator();
        writer = writer(footer);
        checkNames();
    }

    /** Takes over the channel. The name is for messages. */
    public static ParquetFile open(String file, FileChannel channel) throws IOException {
        try {
            return new ParquetFile(file, channel);
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e instanceof InputException refusal ? refusal : damaged(file, e);
        }
    }

    /** The library works around the known faults of some writers. */
    private static VersionParser.@Nullable ParsedVersion writer(FileMetaData footer) {
        try {
            return footer.isSetCreated_by() ? VersionParser.parse(footer.getCreated_by()) : null;
        } catch (VersionParser.VersionParseException unknown) {
            return null;
        }
    }

    private void checkNames() {
        if (fields.isEmpty()) {
            throw new InputException(file + ": this Parquet file has no columns. Write the table again.");
        } else if (fields.size() > Limits.COLUMNS) {
            throw new InputException(file + ": this is past the limit of " + Names.count(Limits.COLUMNS, "column")
                    + ". Remove some columns.");
        }
        Set<String> seen = new HashSet<>();
        for (String name : names()) {
            if (!name.isEmpty() && !seen.add(name)) {
                throw new InputException(file + ": two columns are called " + Names.quote(name) + ". Rename one.");
            }
        }
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    /** The columns that the file stores as text. */
    public List<String> textColumns() {
        return namesOf(ValueType.Kind.TEXT);
    }

    private List<String> namesOf(ValueType.Kind kind) {
        return fields.stream()
                .filter(field -> field.type().kind() == kind)
                .map(Field::name)
                .toList();
    }

    /** Whether the row labels of a data frame were left out. */
    public boolean hasIndex() {
        return indexed;
    }

    /** The next row, or null at the end. */
    public Cell @Nullable [] next() {
        try {
            while (rowsLeft <= 0) {
                if (!groups.hasNext()) {
                    return null;
                }
                begin(groups.next());
            }
            rowsLeft--;
            Cell[] row = new Cell[columns.size()];
            for (int column = 0; column < row.length; column++) {
                row[column] = columns.get(column).get();
            }
            return row;
        } catch (IOException | RuntimeException e) {
            throw damaged(file, e);
        } catch (UnsatisfiedLinkError | ExceptionInInitializerError e) {
            throw new InputException(
                    file
                            + ": the zstd decoder cannot be loaded from the temporary folder. Name one that may hold programs,"
                            + " with JAVA_OPTS=-Djava.io.tmpdir=FOLDER, or write the file with snappy.",
                    e);
        }
    }

    private void begin(RowGroup group) throws IOException {
        columns.clear();
        rowsLeft = group.getNum_rows();
        if (rowsLeft <= 0) {
            return;
        }
        List<String> compound = namesOf(ValueType.Kind.COMPOUND);
        for (Field field : fields) {
            if (field.type().kind() == ValueType.Kind.COMPOUND) {
                Cell refusal = Cell.unreadable("column " + Names.quote(field.name())
                        + " holds lists, records or other values of several parts. Give each part a column of its own,"
                        + " or give --ignore " + Names.quote(String.join(",", compound)) + ".");
                columns.add(() -> refusal);
            } else {
                columns.add(cells(field, group.getColumns().get(field.chunk()).getMeta_data()));
            }
        }
    }

    private Supplier<Cell> cells(Field field, ColumnMetaData chunk) throws IOException {
        if (chunk.getNum_values() != rowsLeft) {
            throw new IOException("a column has another number of rows than its row group");
        }
        InputStream bytes = new BufferedInputStream(Footer.from(channel, Pages.start(chunk)), BUFFER);
        CellConverter converter = new CellConverter(field);
        ColumnDescriptor column = field.descriptor();
        ColumnReader values = new ColumnReaderImpl(column, new Pages(bytes, chunk), converter, writer);
        return () -> {
            boolean present = values.getCurrentDefinitionLevel() == column.getMaxDefinitionLevel();
            if (present) {
                values.writeCurrentValueToConverter();
            }
            values.consume();
            return present ? converter.cell() : CellConverter.NULL;
        };
    }

    private static InputException damaged(String file, Exception cause) {
        return new InputException(
                file + ": this Parquet file is damaged, or has an encoding that lamina does not read."
                        + " Copy it again, or write it again with the usual settings.",
                cause);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
