package lamina.engine.compile;

import java.util.List;
import java.util.stream.Stream;

/** The agenda groups that a built-in rule may belong to. The expert's rules have none, and fire after each. */
public final class Phases {
    /** Fires once, while the only settings are the expert's. */
    public static final String LIMITS = "limits";

    /** Fires once, before the first round. */
    public static final String SETTINGS = "settings";

    /** Fires once, when the rows have been coded. */
    public static final String TARGET = "target";

    /** Those that fire before the first round: what the target is, its loss, the parts of times, how sequences are read, and the shapes of signals. Shapes are chosen a second time if a rule refused some. */
    public static final List<String> OPENING = List.of(
            "exposure",
            "times",
            "sequences",
            "places",
            "signals",
            TARGET,
            "losses",
            "loss",
            "scale",
            "dispersion",
            "shapes",
            "choose",
            "pool",
            "shapes",
            "choose",
            "pool");

    /** Those of a round, in order. */
    public static final List<String> ROUND = List.of(
            "cluster",
            "overlay",
            "merge",
            "closure",
            "refine",
            "projection",
            "hierarchy",
            "propose",
            "bid",
            "select",
            "review",
            "clear",
            "open");

    /** Those that drop features and knots, and hold the expert's limits. The expert's rules see only what comes of them. */
    public static final List<String> SHORTENING = List.of(
            "separate",
            "shorten",
            "shortened",
            "simplify",
            "blanks",
            "adopt",
            "untangle",
            "adopt",
            "limit",
            "adopt",
            "refit");

    /** Those that propose the weights of short words. Hard knowledge is enforced in the second. */
    public static final List<String> WORDS = List.of("words", "propose");

    /** The one that accepts them. No search formed them, so the expert's rules do not see that. */
    public static final String BLEND = "blend";

    /** Those that propose corrections. Hard knowledge is enforced in the second. */
    public static final List<String> CORRECTING = List.of("correct", "propose");

    /**
     * Those that accept the corrections, give the features simpler forms, and add what is given. No search formed any of
     * that, so the expert's rules do not see it.
     */
    public static final List<String> CLOSING = List.of(
            "take", "taken", "join", "adopt", "steps", "adopt", "round", "adopt", "empty", "adopt", "limit", "adopt",
            "given");

    /** Tests the expert's soft knowledge: when a round has opened no other, and once more on the simplified features. */
    public static final String JUDGE = "judge";

    /** Those that follow the verdicts on a round. They may open one more. */
    public static final List<String> WITHDRAWING = List.of("withdraw", "clear", "open");

    /** Those that only an update fires. CLUSTER works on recalled region sets after the second, and rounds follow the third. */
    private static final List<String> UPDATE = List.of("recall", "weigh", "revise", "try", "settle");

    /** Those that fit a sample's features to all rows, and find the texts that they fit badly. */
    public static final List<String> SINGLING_OUT = List.of("recount", "single-out");

    /** Those that propose tables of such texts. Hard knowledge is enforced in the second. */
    public static final List<String> TABULATING = List.of("tabulate", "propose");

    /** Those that take the tables, and confirm the features on all rows. */
    public static final List<String> CONFIRMING = List.of("extend", "recount", "confirm", "recount", "confirmed");

    /** Those that do the same for the next few corrections. They fire again for as long as they take some. */
    public static final List<String> RECORRECTING = List.of("recorrect", "recount", "confirm", "recount", "confirmed");

    static final List<String> ALL = Stream.of(
                    List.of(LIMITS, SETTINGS, JUDGE),
                    OPENING,
                    ROUND,
                    WITHDRAWING,
                    SHORTENING,
                    WORDS,
                    List.of(BLEND),
                    CORRECTING,
                    CLOSING,
                    UPDATE,
                    SINGLING_OUT,
                    TABULATING,
                    CONFIRMING,
                    RECORRECTING)
            .flatMap(List::stream)
            .distinct()
            .toList();

    private Phases() {}
}
