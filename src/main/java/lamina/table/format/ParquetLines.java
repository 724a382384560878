package lamina.table.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.parquet.ParquetFile;
import lamina.table.parquet.ParquetParts;
import lamina.table.parquet.ParquetParts.Part;
import lamina.table.read.Cell;
import org.jspecify.annotations.Nullable;

/** A Parquet file, or a folder of them as one table. A record's number is its row's, from 1. */
final class ParquetLines implements Lines {
    private final Iterator<Part> later;
    private final String first;
    private final List<String> names;
    private final Set<String> text;
    private final List<String> notes = new ArrayList<>();
    private ParquetFile present;
    /** For each column, its place in the present file, or a negative number if the file's folder gives its value. */
    private int[] places = {};

    private Map<String, String> partition = Map.of();
    private long row;

    /** Columns that folders give come first, so that the files' last column is still the table's. */
    private ParquetLines(String file, FileChannel channel, Map<String, String> partition, List<Part> later)
            throws IOException {
        this.later = later.iterator();
        first = file;
        present = ParquetFile.open(file, channel);
        names = names(partition);
        // A writer that stored every column as text, as Spark does with a CSV file, has not typed them.
        text = present.textColumns().size() < present.names().size() ? Set.copyOf(present.textColumns()) : Set.of();
        if (!later.isEmpty()) {
            notes.add("Read " + Names.count(later.size() + 1, "Parquet file") + " as one table.");
        }
        if (present.hasIndex()) {
            notes.add("Left out the data frame's index. To read it, give it a name.");
        }
        enter(file, partition);
    }

    static ParquetLines ofFile(Path file) throws IOException {
        return new ParquetLines(file.toString(), FileChannel.open(file), Map.of(), List.of());
    }

    static ParquetLines ofFolder(Path folder) throws IOException {
        List<Part> parts = ParquetParts.in(folder);
        Part first = parts.get(0);
        return new ParquetLines(
                first.file().toString(),
                FileChannel.open(first.file()),
                first.partition(),
                parts.subList(1, parts.size()));
    }

    /** Parquet is read from its end, so a stream is copied to a temporary file. */
    static ParquetLines ofStream(String file, InputStream bytes) throws IOException {
        FileChannel copy = FileChannel.open(
                Files.createTempFile("lamina-", ".parquet"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        try {
            bytes.transferTo(Channels.newOutputStream(copy));
        } catch (IOException e) {
            copy.close();
            throw e;
        }
        return new ParquetLines(file, copy, Map.of(), List.of());
    }

    private List<String> names(Map<String, String> given) {
        List<String> stored = present.names();
        return Stream.concat(given.keySet().stream().filter(name -> !stored.contains(name)), stored.stream())
                .toList();
    }

    private void enter(String file, Map<String, String> given) {
        List<String> own = names(given);
        Set<String> ours = Set.copyOf(names);
        Set<String> theirs = Set.copyOf(own);
        List<String> odd = Stream.concat(names.stream(), own.stream())
                .filter(name -> !ours.contains(name) || !theirs.contains(name))
                .toList();
        if (!odd.isEmpty()) {
            throw new InputException(file + ": its columns differ from those of " + first + ", in " + Names.list(odd)
                    + ". Give all parts of a table the same columns, or name one file.");
        }
        List<String> stored = present.names();
        Map<String, Integer> place = new HashMap<>();
        for (int column = 0; column < stored.size(); column++) {
            place.put(stored.get(column), column);
        }
        // Blank names are told apart only by their order.
        places = own.equals(names)
                ? IntStream.range(stored.size() - own.size(), stored.size()).toArray()
                : names.stream().mapToInt(name -> place.getOrDefault(name, -1)).toArray();
        partition = given;
    }

    @Override
    public @Nullable Line next() throws IOException {
        Cell[] stored = present.next();
        while (stored == null) {
            if (!later.hasNext()) {
                return null;
            }
            Part part = later.next();
            present.close();
            present = ParquetFile.open(part.file().toString(), FileChannel.open(part.file()));
            enter(part.file().toString(), part.partition());
            stored = present.next();
        }
        Cell[] cells = new Cell[places.length];
        String[] texts = new String[places.length];
        for (int column = 0; column < cells.length; column++) {
            cells[column] = places[column] < 0
                    ? Cell.of(partition.getOrDefault(names.get(column), ""))
                    : stored[places[column]];
            texts[column] = cells[column].text();
        }
        return new Line(++row, texts, cells);
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public boolean storesAsText(String column) {
        return text.contains(column);
    }

    @Override
    public boolean hasOnlyRows() {
        return true;
    }

    @Override
    public List<String> notes() {
        return notes;
    }

    @Override
    public void close() throws IOException {
        present.close();
    }
}
