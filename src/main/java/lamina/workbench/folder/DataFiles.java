package lamina.workbench.folder;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import lamina.table.InputException;
import lamina.table.Names;
import org.apache.commons.io.IOUtils;

/** The tables and rule files that the page offers to choose from, and the tables that are dropped on it. */
public final class DataFiles {
    public static final long MOST_UPLOAD_BYTES = 1_000_000_000;

    private static final String ENDINGS = "csv|tsv|tab|txt|data|dat|xlsx|parquet|pq|arff|fa|fasta|fna|faa";
    private static final Pattern TABLE = Pattern.compile("(?is).+\\.(" + ENDINGS + ")(\\.gz)?");
    private static final int DEPTH = 3;
    private static final int MOST_VISITS = 5_000;

    /** The files of the folder and of two levels of subfolders; incomplete if these hold too many to look at. */
    public record Contents(List<String> tables, List<String> rules, boolean complete) {}

    private final Folder folder;

    public DataFiles(Folder folder) {
        this.folder = folder;
    }

    public Contents contents() {
        Finder finder = new Finder();
        try {
            // The folder's own files come first, so that a crowded subfolder cannot hide them.
            Files.walkFileTree(folder.root(), Set.of(), 1, finder);
            Files.walkFileTree(folder.root(), Set.of(), DEPTH, finder);
        } catch (IOException e) {
            throw InputException.of("the folder", "read", e);
        }
        List<String> names = finder.names.stream().distinct().sorted().toList();
        return new Contents(
                names.stream().filter(TABLE.asMatchPredicate()).toList(),
                names.stream().filter(Folder::holdsRules).toList(),
                finder.visits <= MOST_VISITS);
    }

    /** Whether a folder is named like a Parquet file, as those are that hold the parts of one. */
    private static boolean isParquetTable(Path directory) {
        return String.valueOf(directory.getFileName()).toLowerCase(Locale.ROOT).endsWith(".parquet");
    }

    /** Follows no link. */
    private final class Finder extends SimpleFileVisitor<Path> {
        private final List<String> names = new ArrayList<>();
        private int visits;

        @Override
        public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes facts) {
            String name = String.valueOf(directory.getFileName());
            if (directory.equals(folder.root())) {
                return FileVisitResult.CONTINUE;
            } else if (name.startsWith(".") || name.equals(Folder.OWN)) {
                return FileVisitResult.SKIP_SUBTREE;
            } else if (isParquetTable(directory)) {
                visitFile(directory, facts);
                return FileVisitResult.SKIP_SUBTREE;
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes facts) {
            String name = String.valueOf(file.getFileName());
            if ((facts.isRegularFile() || (facts.isDirectory() && isParquetTable(file))) && !name.startsWith(".")) {
                names.add(folder.root().relativize(file).toString().replace('\\', '/'));
            }
            return ++visits > MOST_VISITS ? FileVisitResult.TERMINATE : FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
            return FileVisitResult.CONTINUE;
        }
    }

    /**
     * Writes a table into the folder itself. It replaces nothing, and leaves nothing behind if it fails.
     *
     * @param announced its length, or -1 if that is not known beforehand
     */
    public void store(String name, InputStream content, long announced, long limit) {
        Path file = folder.resolve(name);
        if (!folder.root().equals(file.getParent()) || !TABLE.matcher(name).matches()) {
            throw new InputException(
                    Names.quote(name) + " is not named like a table. Its name must hold no folder, and end in ."
                            + ENDINGS.replace("|", ", .") + ", perhaps with .gz.");
        } else if (announced > limit) {
            throw tooLarge(name, limit);
        }
        Path draft = file.resolveSibling(".lamina-" + UUID.randomUUID());
        try {
            try (OutputStream out = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW)) {
                if (IOUtils.copyLarge(content, out, 0, limit + 1) > limit) {
                    throw tooLarge(name, limit);
                }
            }
            if (!Files.isRegularFile(file) || Files.mismatch(draft, file) >= 0) {
                Files.move(draft, file);
            }
        } catch (FileAlreadyExistsException e) {
            throw new Denial(
                    Denial.Reason.CONFLICT,
                    "The folder already holds another " + Names.quote(name)
                            + ", which has been kept. Rename one of the two.");
        } catch (IOException e) {
            throw InputException.of(name, "write", e);
        } finally {
            draft.toFile().delete();
        }
    }

    private static Denial tooLarge(String name, long limit) {
        return new Denial(
                Denial.Reason.TOO_LARGE,
                String.format(
                        Locale.ROOT,
                        "%s is over the limit of %,d bytes for a dropped file. Copy it into the folder, and choose it there.",
                        Names.quote(name),
                        limit));
    }
}
