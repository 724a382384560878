package lamina.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import lamina.table.AtomicFile;
import lamina.table.InputException;

/** The kinds of file that commands write, each known by how it begins. One replaces only another of its kind. */
public enum OutFile {
    MODEL("a model", "\\{\\s*\"format\"\\s*:\\s*\\d+\\s*,\\s*\"target\"\\s*:\\s*\\{\\s*\"name\""),
    REPORT("a report", "(?s)<!DOCTYPE html>.*content=\"default-src 'none';.*<title>What predicts "),
    SQL("a SQL export", "WITH lamina_step_1 "),
    DRL("a DRL export", "// A model exported by lamina\\."),
    SCORECARD("a scorecard", "feature,definition,region,points,per unit,from,rows\nbase,"),
    MEME("a file of motifs", "(?s)MEME version 4\\n.*uniform background\\):\\n.*\\nMOTIF f\\d"),
    PDN("a match", "\\[Event \"lamina match\"]");

    private static final int OPENING_BYTES = 1024;

    private final String description;
    private final Pattern opening;

    OutFile(String description, String opening) {
        this.description = description;
        this.opening = Pattern.compile(opening);
    }

    /** Refuses a place that cannot be written, or that holds anything but an empty file or one of this kind. */
    public void check(Path out) {
        AtomicFile.checkWritable(out);
        if (!Files.isRegularFile(out)) {
            return;
        }
        try (InputStream in = Files.newInputStream(out)) {
            String start = new String(in.readNBytes(OPENING_BYTES), StandardCharsets.UTF_8);
            if (!start.isEmpty() && !opening.matcher(start).lookingAt()) {
                throw new InputException(out + ": this would overwrite a file that is not " + description
                        + " written by lamina. Choose another name, or remove the file.");
            }
        } catch (IOException e) {
            throw InputException.of(out.toString(), "read", e);
        }
    }
}
