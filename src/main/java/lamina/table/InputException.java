package lamina.table;

/** The data, a rule file, a model file or an option is wrong. The message says where, what, and what to do. */
public class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }
}
