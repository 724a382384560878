package lamina.engine.compile;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import lamina.table.AtomicFile;
import lamina.table.InputException;

/** The files of rules/ as they were built in, and the copies that users edit. Subfolders count, and paths give the order. */
public final class BuiltInRules {
    private static final String FOLDER = "rules";

    /** Holds no rule. It says which facts and helpers the other files were written for, and a copy must say the same. */
    private static final String VERSION = "version.drl";

    public static final List<RuleFile> FILES = builtIn();

    private BuiltInRules() {}

    private static List<RuleFile> builtIn() {
        try {
            URI folder = Objects.requireNonNull(BuiltInRules.class.getResource("/lamina/rules"))
                    .toURI();
            if (!folder.getScheme().equals("jar")) {
                return RuleFile.under(Path.of(folder), FOLDER);
            }
            URI jar = BuiltInRules.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI();
            try (FileSystem files = FileSystems.newFileSystem(Path.of(jar))) {
                return RuleFile.under(files.getPath("/lamina/rules"), FOLDER);
            }
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("the built-in rules cannot be read", e);
        }
    }

    /** The files of a copy, which must be of this version of the rules. */
    public static List<RuleFile> readCopy(Path folder) {
        List<RuleFile> files = RuleFile.under(folder, RuleFile.shown(folder));
        if (files.isEmpty()) {
            throw new InputException(
                    folder + ": there is no .drl file here; `lamina rules --copy DIR` writes the built-in ones");
        } else if (!current(folder)) {
            throw new InputException(
                    folder + ": this is not a copy of this version's built-in rules: its " + VERSION
                            + " is missing or differs. "
                            + "Write a new copy with `lamina rules --copy DIR`, and carry your edits over as CHANGELOG.md describes.");
        }
        return files;
    }

    /** Writes a copy, or completes one. It replaces no edited file, and never mixes two versions. */
    public static void writeCopy(Path folder) {
        if (Files.isDirectory(folder) && !RuleFile.in(folder).isEmpty() && !current(folder)) {
            throw new InputException(
                    folder + ": this folder holds other rule files, or those of another version; copy to a new folder");
        }
        try {
            for (RuleFile file : FILES) {
                Path copy = place(file, folder);
                if (Files.exists(copy) && !RuleFile.read(copy).text().equals(file.text())) {
                    throw new InputException(
                            copy + ": this file differs from the built-in one and would be lost; copy to a new folder");
                }
            }
            for (RuleFile file : FILES) {
                Files.createDirectories(place(file, folder.toAbsolutePath()).getParent());
                AtomicFile.write(place(file, folder), file.text());
            }
        } catch (IOException e) {
            throw InputException.of(folder.toString(), "write", e);
        }
    }

    private static Path place(RuleFile file, Path folder) {
        return folder.resolve(file.path().substring(FOLDER.length() + 1));
    }

    private static boolean current(Path folder) {
        Path version = folder.resolve(VERSION);
        return Files.exists(version)
                && FILES.stream()
                        .anyMatch(file -> place(file, folder).equals(version)
                                && code(file).equals(code(RuleFile.read(version))));
    }

    private static List<String> code(RuleFile file) {
        return Token.texts(Token.of(file.text()));
    }
}
