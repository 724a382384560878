package lamina.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import lamina.table.AtomicFile;
import lamina.table.InputException;
import org.jspecify.annotations.Nullable;

/** The file that {@code --out} names. */
final class OutFile {
    private OutFile() {}

    /** Refuses a place that cannot be written, or that holds one of the command's own inputs. */
    static void check(Path out, @Nullable Path... inputs) {
        AtomicFile.checkWritable(out);
        for (Path input : inputs) {
            try {
                if (input != null && Files.isRegularFile(input) && Files.exists(out) && Files.isSameFile(input, out)) {
                    throw new InputException(out + ": this would overwrite an input. Give --out another name.");
                }
            } catch (IOException e) {
                throw InputException.of(out.toString(), "write", e);
            }
        }
    }
}
