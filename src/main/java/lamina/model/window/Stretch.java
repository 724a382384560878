package lamina.model.window;

/**
 * The places from one to another, both included. The first place is 1 and the last is -1, so either end of a stretch may
 * be counted from either end of a sequence. Places that a sequence lacks are left out.
 */
public record Stretch(int from, int to) {
    public static final Stretch ALL = new Stretch(1, -1);

    public boolean sound() {
        return from != 0 && to != 0;
    }

    /** The index, from 0, of its first place in a sequence of this length. */
    public int start(int length) {
        return Math.max(0, Math.min(length, from > 0 ? from - 1 : length + from));
    }

    /** The index just past its last place in a sequence of this length. */
    public int end(int length) {
        return Math.max(start(length), Math.min(length, to > 0 ? to : length + to + 1));
    }

    /** At how many places a window that covers {@code span} places lies wholly within it. */
    public int places(int length, int span) {
        return Math.max(0, end(length) - start(length) - span + 1);
    }
}
