package lamina.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;

/** Standard output, which remembers why writing failed. A {@link PrintWriter} over it keeps only that it did. */
final class StandardOutput extends ProxyOutputStream {
    private @Nullable IOException failure;

    StandardOutput() {
        super(new FileOutputStream(FileDescriptor.out));
    }

    @Override
    protected void handleIOException(IOException e) throws IOException {
        failure = e;
        throw e;
    }

    /** Why output was lost, or null. A reader that has seen enough, such as head, may close its pipe. */
    @Nullable
    String loss() {
        return failure == null
                        || Objects.toString(failure.getMessage(), "")
                                .toLowerCase(Locale.ROOT)
                                .contains("pipe")
                ? null
                : String.valueOf(failure.getMessage());
    }
}
