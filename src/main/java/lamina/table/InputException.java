package lamina.table;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** The data, a rule file, a model file or an option is wrong. The message says where, what, and what to do. */
public class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** A file that could not be read or written, where the verb is "read" or "write". */
    public static InputException of(String file, String verb, IOException cause) {
        String reason;
        if (cause instanceof NoSuchFileException) {
            reason = "there is no such file. Check the name and the folder.";
        } else if (cause instanceof AccessDeniedException) {
            reason = "you may not " + verb + " it. Check its permissions.";
        } else {
            reason = "cannot " + verb + " it: " + Objects.toString(cause.getMessage(), "it ends too early");
        }
        return new InputException(file + ": " + reason, cause);
    }
}
