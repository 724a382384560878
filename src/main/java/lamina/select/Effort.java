package lamina.select;

/** The search's budget: quick, normal or deep. */
public record Effort(String level) {
    /** The one of three values that goes with this level. */
    public Object pick(Object quick, Object normal, Object deep) {
        return switch (level) {
            case "quick" -> quick;
            case "deep" -> deep;
            default -> normal;
        };
    }
}
