package lamina.engine.compile;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import lamina.model.RuleRecord;
import lamina.table.InputException;

/** A rule file's text, under the relative path by which messages and models name it. */
public record RuleFile(String path, String text, boolean expert) {
    private static final String BUILT_IN = "rules";

    /** The files of rules/ as they were built in. */
    public static List<RuleFile> builtIn() {
        try {
            URI folder = Objects.requireNonNull(RuleFile.class.getResource("/lamina/rules"))
                    .toURI();
            if (!folder.getScheme().equals("jar")) {
                return in(Path.of(folder), BUILT_IN, false);
            }
            Path jar = Path.of(RuleFile.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            try (FileSystem files = FileSystems.newFileSystem(jar)) {
                return in(files.getPath("/lamina/rules"), BUILT_IN, false);
            }
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("the built-in rules cannot be read", e);
        }
    }

    /** The .drl files of a folder, by name. */
    public static List<RuleFile> in(Path folder, boolean expert) {
        return in(folder, shown(folder), expert);
    }

    private static List<RuleFile> in(Path folder, String shown, boolean expert) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName()
                            .toString()
                            .toLowerCase(Locale.ROOT)
                            .endsWith(".drl"))
                    .sorted()
                    .map(file -> read(file, (shown.isEmpty() ? "" : shown + "/") + file.getFileName(), expert))
                    .toList();
        } catch (IOException e) {
            throw InputException.of(folder.toString(), "read", e);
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
    private static String shown(Path path) {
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
