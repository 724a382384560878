package lamina.table;

/** What the target holds: classes, or numbers. */
public enum Task {
    CLASSIFY,
    REGRESS
}
