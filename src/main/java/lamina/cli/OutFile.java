package lamina.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import lamina.export.DrlExport;
import lamina.table.AtomicFile;
import lamina.table.InputException;
import org.jspecify.annotations.Nullable;

/** The file that {@code --out} names. */
final class OutFile {
    private static final Pattern SOURCE = Pattern.compile("(?i).*\\.(?:csv|tsv|xlsx|arff|fasta|data|gz|drl)");

    private OutFile() {}

    /** Refuses a place that cannot be written, or that holds one of the command's own inputs, or any data or rules. */
    static void check(Path out, @Nullable Path... inputs) {
        AtomicFile.checkWritable(out);
        try {
            for (Path input : inputs) {
                if (input != null && Files.isRegularFile(input) && Files.exists(out) && Files.isSameFile(input, out)) {
                    throw new InputException(out + ": this would overwrite an input. Give --out another name.");
                }
            }
            if (SOURCE.matcher(out.toString()).matches() && Files.isRegularFile(out) && !isEmptyOrExported(out)) {
                throw new InputException(
                        out + ": this would overwrite a file of data or rules. Give --out another name.");
            }
        } catch (IOException e) {
            throw InputException.of(out.toString(), "write", e);
        }
    }

    private static boolean isEmptyOrExported(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            String start = new String(in.readNBytes(DrlExport.OPENING.length()), StandardCharsets.UTF_8);
            return start.isEmpty() || start.equals(DrlExport.OPENING);
        }
    }
}
