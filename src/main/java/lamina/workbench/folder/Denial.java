package lamina.workbench.folder;

import lamina.table.InputException;

/** A request that the workbench will not carry out. */
public final class Denial extends InputException {
    private static final long serialVersionUID = 1;

    /** Why not. */
    public enum Reason {
        /** It reaches beyond what the workbench may touch. */
        FORBIDDEN,
        /** It would replace something that the page has not seen. */
        CONFLICT,
        TOO_LARGE
    }

    private final Reason reason;

    public Denial(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
