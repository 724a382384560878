package lamina.engine.compile;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import lamina.model.provenance.RuleRecord;
import lamina.table.InputException;

/** A rule file's text, under the relative path by which messages and models name it. */
public record RuleFile(String path, String text, boolean expert) {
    /** An expert's .drl files in a folder, by name. */
    public static List<RuleFile> in(Path folder) {
        return find(folder, 1, shown(folder), true);
    }

    /** The built-in rules' files in a folder and its subfolders, by path. Hidden ones, such as an editor's, are left out. */
    static List<RuleFile> under(Path folder, String shown) {
        return find(folder, Integer.MAX_VALUE, shown, false);
    }

    private static List<RuleFile> find(Path folder, int depth, String shown, boolean expert) {
        if (Files.isRegularFile(folder)) {
            throw new InputException(
                    folder + ": this is a file, where a folder of rule files belongs. Give one file with --rules.");
        }
        try (Stream<Path> files = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
            return files.map(file -> folder.relativize(file).toString().replace('\\', '/'))
                    .filter(name -> name.toLowerCase(Locale.ROOT).endsWith(".drl") && !("/" + name).contains("/."))
                    .sorted()
                    .map(name -> read(folder.resolve(name), shown.isEmpty() ? name : shown + "/" + name, expert))
                    .toList();
        } catch (IOException e) {
            throw InputException.of(folder.toString(), "read", e);
        } catch (UncheckedIOException e) {
            throw InputException.of(folder.toString(), "read", Objects.requireNonNull(e.getCause()));
        }
    }

    /** An expert's file. */
    public static RuleFile read(Path file) {
        return read(file, shown(file), true);
    }

    private static RuleFile read(Path file, String shown, boolean expert) {
        try {
            return new RuleFile(
                    shown, Files.readString(file).replace("\uFEFF", "").replaceAll("\r\n?", "\n"), expert);
        } catch (CharacterCodingException e) {
            throw new InputException(file + ": this rule file is not in UTF-8. Save it again with that encoding.", e);
        } catch (IOException e) {
            throw InputException.of(file.toString(), "read", e);
        }
    }

    /** Relative to the working directory if it lies there, and else its last name alone: a model holds no path of a machine. */
    static String shown(Path path) {
        Path absolute = path.toAbsolutePath().normalize();
        Path here = Path.of("").toAbsolutePath();
        return String.valueOf(absolute.startsWith(here) ? here.relativize(absolute) : absolute.getFileName())
                .replace('\\', '/');
    }

    public RuleRecord.File record() {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
            return new RuleRecord.File(path, HexFormat.of().formatHex(hash), expert);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
