package lamina.expert.verdict;

import java.util.Locale;
import lamina.select.Transient;

/** What a rule has made of a trial: adds, explained, none or contradicted. */
public record Verdict(HintTrial trial, String name) implements Transient {
    /** The evidence, in a sentence. */
    public String evidence() {
        return switch (name) {
            case "adds" -> adds();
            case "explained" -> explained();
            case "contradicted" -> contradicted();
            default -> none();
        };
    }

    private String adds() {
        String loses = "would lose " + nats(trial.worth());
        return switch (trial.hint().kind()) {
            case "Alike" -> "With a table for each column instead, the model " + loses + ".";
            case "Together" -> "With only each column's own effect, the model " + loses + ".";
            case "Symmetry", "Position" -> "Without the features that it formed, the model " + loses + ".";
            case "Prefer", "Motif" -> effect("Without it, the model " + loses + ".");
            default -> effect("Without it the model " + loses + ", even with tables of the columns that it reads.");
        };
    }

    private String explained() {
        String evidence = " (" + nats(trial.alone()) + ")";
        String holds =
                switch (trial.hint().kind()) {
                    case "Alike" -> "One table for all its columns predicts" + evidence;
                    case "Together" -> "Its columns do interact" + evidence;
                    case "Symmetry" -> "Its images act like their originals" + evidence;
                    case "Position" -> "The features read places that lie close together" + evidence;
                    default -> "It predicts" + evidence;
                };
        return effect(holds
                + (trial.unused() > 0
                        ? ", and would still add " + nats(trial.unused()) + ", but it won no place in the model."
                        : trial.features().isEmpty()
                                ? ", but the model says the same without it."
                                : ", but the model could do about as well without it."));
    }

    private String contradicted() {
        String evidence = " (" + nats(trial.against()) + ")";
        String share = evidence + ": it misses " + Math.round(100 * trial.departure()) + "% of their effect.";
        return switch (trial.hint().kind()) {
            case "Alike" -> "Its columns act differently" + share;
            case "ValueGroup" -> "Its values act differently" + share;
            case "Symmetry" -> "The chief feature that it moves and its images act differently" + share;
            default -> "Some of its conditions pull one way, and some the other" + evidence + ".";
        };
    }

    private String none() {
        String claim =
                switch (trial.hint().kind()) {
                    case "Alike" -> "its columns share an effect";
                    case "Together" -> "its columns interact";
                    case "Symmetry" -> "its images act like their originals";
                    case "Position" -> "neighbouring places act together";
                    default -> "it predicts, alone or beside the features";
                };
        double best = Math.max(trial.alone(), trial.worth());
        return "There is " + (best < 0.05 ? "no evidence" : "too little evidence (" + nats(best) + ")") + " that "
                + claim + ".";
    }

    private String effect(String sentence) {
        return trial.effect().isEmpty() ? sentence : trial.effect() + " " + sentence;
    }

    private static String nats(double evidence) {
        return String.format(Locale.ROOT, evidence < 10 ? "%.1f nats" : "%,.0f nats", evidence);
    }
}
