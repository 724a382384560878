package lamina.expert;

/** Hard knowledge: the class's probability, or the numeric target, never rises as the column grows. */
public record Falling(String column, Object outcome) implements Monotone {
    @Override
    public int sign() {
        return -1;
    }
}
