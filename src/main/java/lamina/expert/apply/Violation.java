package lamina.expert.apply;

import lamina.expert.Knowledge;

/** The hard knowledge that a feature breaks. */
public record Violation(Knowledge fact) {
    public String reason() {
        return fact.describe();
    }
}
