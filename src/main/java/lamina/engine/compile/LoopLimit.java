package lamina.engine.compile;

/** Ends a loop in a rule that would never end. It counts turns, not seconds, so it acts alike on every machine. */
public final class LoopLimit {
    private static final int MOST_TURNS = 1_000_000;
    private static final ThreadLocal<int[]> TURNS = ThreadLocal.withInitial(() -> new int[1]);

    private LoopLimit() {}

    /** Stands in the condition of every loop. */
    public static boolean holds() {
        if (++TURNS.get()[0] > MOST_TURNS) {
            renew();
            throw new IllegalStateException("a loop has gone round a million times and still not ended");
        }
        return true;
    }

    public static void renew() {
        TURNS.get()[0] = 0;
    }
}
