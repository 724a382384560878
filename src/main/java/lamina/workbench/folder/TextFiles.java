package lamina.workbench.folder;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import lamina.table.AtomicFile;
import lamina.table.InputException;

/** Files that the page edits. A write names the version that it builds on, so an edit made outside is never lost. */
public final class TextFiles {
    public static final int MOST_BYTES = 2_000_000;

    /** A file's text and its fingerprint. Both are empty if there is no such file. */
    public record Version(String text, String version) {}

    private final Folder folder;

    public TextFiles(Folder folder) {
        this.folder = folder;
    }

    public Version read(String name) {
        Path file = folder.resolve(name);
        if (Files.notExists(file)) {
            return new Version("", Fingerprints.ABSENT);
        }
        try {
            if (!Files.isRegularFile(file)) {
                throw new InputException(name + ": this is not a plain file. Choose another name.");
            } else if (Files.size(file) > MOST_BYTES) {
                throw tooLarge(name);
            }
            byte[] bytes = Files.readAllBytes(file);
            return new Version(
                    StandardCharsets.UTF_8
                            .newDecoder()
                            .decode(ByteBuffer.wrap(bytes))
                            .toString(),
                    Fingerprints.of(bytes));
        } catch (CharacterCodingException e) {
            throw new InputException(name + ": this file is not in UTF-8. Save it again with that encoding.", e);
        } catch (IOException e) {
            throw InputException.of(name, "read", e);
        }
    }

    /** Replaces a version of the file, in whose line endings it writes, and returns the new version. */
    public synchronized String write(String name, String text, String replaced) {
        Version present = read(name);
        if (!present.version.equals(replaced)) {
            throw new Denial(
                    Denial.Reason.CONFLICT, name + " was changed outside this page, so it has not been overwritten.");
        }
        String written = present.text.contains("\r\n") ? text.replaceAll("\r?\n", "\r\n") : text;
        byte[] bytes = written.getBytes(StandardCharsets.UTF_8);
        if (bytes.length > MOST_BYTES) {
            throw tooLarge(name);
        }
        AtomicFile.write(folder.create(name), written);
        return Fingerprints.of(bytes);
    }

    private static Denial tooLarge(String name) {
        return new Denial(
                Denial.Reason.TOO_LARGE,
                name + ": the workbench edits files of up to " + MOST_BYTES / 1_000_000 + " MB. Use another editor.");
    }
}
