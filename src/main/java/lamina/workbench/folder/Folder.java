package lamina.workbench.folder;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.parquet.ParquetParts;

/** The folder that the workbench serves. Every name from the page, or from a saved file, becomes a path only here. */
public final class Folder {
    /** The subfolder that holds the settings and the runs. */
    public static final String OWN = "lamina-workbench";

    private final Path root;
    private final Set<String> named;

    /** The names are the files and folders of the command line, as they were written there. They may lie anywhere. */
    public Folder(Path root, Set<String> named) {
        this.root = root.toAbsolutePath();
        this.named = Set.copyOf(named);
    }

    public Path root() {
        return root;
    }

    /** Refuses what is hidden, and what lies outside or is linked to there, unless the command line named it. */
    public Path resolve(String name) {
        try {
            if (named.contains(name) || within(root, name)) {
                return root.resolve(name);
            }
            for (String folder : named) {
                String prefix = prefix(folder);
                if (name.startsWith(prefix)
                        && Files.isDirectory(root.resolve(folder))
                        && within(root.resolve(folder), name.substring(prefix.length()))) {
                    return root.resolve(name);
                }
            }
        } catch (InvalidPathException e) {
            throw new InputException(Names.quote(name) + " cannot be the name of a file. Choose another.", e);
        }
        throw new Denial(
                Denial.Reason.FORBIDDEN,
                Names.quote(name) + " is hidden, or outside the workbench's folder. Copy it into the folder,"
                        + " or name it on the command line of lamina workbench.");
    }

    private static boolean within(Path base, String name) {
        Path existing = base.resolve(name);
        Path whole = existing;
        if (name.isEmpty()
                || !whole.startsWith(base)
                || IntStream.range(base.getNameCount(), whole.getNameCount())
                        .anyMatch(at -> whole.getName(at).toString().matches("(?s)\\..+"))) {
            return false;
        }
        while (existing != null && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            existing = existing.getParent();
        }
        try {
            return existing != null && existing.toRealPath().startsWith(base.toRealPath());
        } catch (IOException brokenLink) {
            return false;
        }
    }

    private static String prefix(String folder) {
        return folder.endsWith("/") ? folder : folder + "/";
    }

    /** The name of a file within a folder. */
    public static String in(String folder, String file) {
        return prefix(folder) + file;
    }

    static boolean holdsRules(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".drl");
    }

    /** The rule files that learning would read from a folder, down to some depth. Each has passed {@link #resolve}. */
    public List<String> ruleFiles(String folder, int depth) {
        Path place = resolve(folder);
        if (!Files.isDirectory(place)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(place, depth, FileVisitOption.FOLLOW_LINKS)) {
            return files.skip(1)
                    .map(file -> place.relativize(file).toString().replace('\\', '/'))
                    .filter(name -> !("/" + name).contains("/."))
                    .map(name -> in(folder, name))
                    // A linked subfolder is refused here, before the walk goes through it.
                    .filter(name -> (holdsRules(name) || (depth > 1 && Files.isDirectory(root.resolve(name))))
                            && Files.isRegularFile(resolve(name)))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw InputException.of(folder, "read", e);
        } catch (UncheckedIOException e) {
            throw new InputException(folder + ": cannot read it: " + e.getMessage(), e);
        }
    }

    /** The files that hold a table: itself, or the parts of a Parquet folder. Each has passed {@link #resolve}. */
    List<String> dataFiles(String table) {
        Path place = resolve(table);
        if (!Files.isDirectory(place)) {
            return List.of(table);
        }
        List<String> parts = ParquetParts.in(place).stream()
                .map(part -> in(table, place.relativize(part.file()).toString().replace('\\', '/')))
                .toList();
        parts.forEach(this::resolve);
        return parts;
    }

    /** A file of the workbench's own, whose folder then exists. */
    public Path create(String name) {
        Path file = resolve(name);
        try {
            Files.createDirectories(Objects.requireNonNull(file.getParent()));
        } catch (IOException e) {
            throw InputException.of(name, "write", e);
        }
        return file;
    }
}
