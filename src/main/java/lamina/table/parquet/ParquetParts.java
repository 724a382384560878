package lamina.table.parquet;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lamina.table.InputException;
import lamina.table.Names;
import org.apache.commons.lang3.StringUtils;

/** Finds the files of a table that is a folder, as Spark, pandas and DuckDB write one. */
public final class ParquetParts {
    static final String MAGIC = "PAR1";
    static final String ENCRYPTED = "PARE";

    private static final int HEAD = 16;
    private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final int MOST_DIGITS = 20;

    /** A file, with the values that the folders above it give its rows, as year=2024 does. */
    public record Part(Path file, Map<String, String> partition) {}

    private ParquetParts() {}

    /** Whether a stream, which is left as it was, is Parquet. A header that begins with PARENT has no control codes. */
    public static boolean begins(InputStream bytes) throws IOException {
        bytes.mark(HEAD);
        String start = new String(bytes.readNBytes(HEAD), StandardCharsets.ISO_8859_1);
        bytes.reset();
        return (start.startsWith(MAGIC) || start.startsWith(ENCRYPTED))
                && start.chars().anyMatch(c -> c < ' ' && !Character.isWhitespace(c));
    }

    /** The parts in the order of their names, where 10 follows 9. Names that begin with "_" or "." hold no rows. */
    public static List<Part> in(Path folder) {
        if (Files.exists(folder.resolve("_delta_log")) || Files.exists(folder.resolve(".hoodie"))) {
            throw new InputException(folder + ": this table keeps a log of changes, so its files may hold deleted rows."
                    + " Write its present rows as plain Parquet.");
        }
        List<Part> parts = new ArrayList<>();
        List<Path> others = new ArrayList<>();
        try {
            collect(folder, Map.of(), parts, others);
        } catch (IOException e) {
            throw InputException.of(folder.toString(), "read", e);
        }
        if (parts.isEmpty()) {
            throw new InputException(folder + ": this is a folder. Name a data file, or a folder of Parquet files.");
        } else if (!others.isEmpty()) {
            throw new InputException(folder + ": this folder holds Parquet files, but also "
                    + Names.quote(folder.relativize(others.get(0)).toString())
                    + ", which is none. Name one file, or a folder that holds only the parts of one table.");
        }
        return parts;
    }

    private static void collect(Path folder, Map<String, String> partition, List<Part> parts, List<Path> others)
            throws IOException {
        List<Path> entries;
        try (Stream<Path> listing = Files.list(folder)) {
            entries = listing.sorted(Comparator.comparing(ParquetParts::padded).thenComparing(ParquetParts::name))
                    .toList();
        }
        for (Path entry : entries) {
            String name = name(entry);
            int equals = name.indexOf('=');
            if (equals > 0 && !name.startsWith(".") && Files.isDirectory(entry)) {
                Map<String, String> inner = new LinkedHashMap<>(partition);
                String value = name.substring(equals + 1);
                if (inner.put(decoded(name.substring(0, equals)), value.equals(NULL_PARTITION) ? "" : decoded(value))
                        == null) {
                    collect(entry, inner, parts, others);
                } else {
                    others.add(entry);
                }
            } else if (!name.startsWith("_") && !name.startsWith(".")) {
                if (Files.isRegularFile(entry) && isParquet(entry)) {
                    parts.add(new Part(entry, partition));
                } else {
                    others.add(entry);
                }
            }
        }
    }

    private static boolean isParquet(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return begins(new BufferedInputStream(in, HEAD));
        }
    }

    private static String name(Path entry) {
        return String.valueOf(entry.getFileName());
    }

    private static String padded(Path entry) {
        return DIGITS.matcher(name(entry)).replaceAll(number -> StringUtils.leftPad(number.group(), MOST_DIGITS, '0'));
    }

    /** In a folder's name, a plus is a plus, and a percent sign without a code is itself. */
    private static String decoded(String name) {
        return URLDecoder.decode(
                name.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
    }
}
