package lamina.knowledge;

/** The hard knowledge that a feature breaks. */
public record Breach(Knowledge fact) {
    public String reason() {
        return fact.describe();
    }
}
