package lamina.engine.compile;

import java.util.List;
import java.util.stream.Stream;

/** The agenda groups that a built-in rule may belong to. The expert's rules have none, and fire after each. */
public final class Phases {
    /** Fires once, before the first round. */
    public static final String SETTINGS = "settings";

    /** Fires once, when the rows have been coded. */
    public static final String TARGET = "target";

    /** Those that fire once before the first round: what the target is, its loss, and the parts of times. */
    public static final List<String> OPENING =
            List.of("exposure", "times", TARGET, "losses", "loss", "scale", "dispersion");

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

    /** Those that fire once after the last round. Hard knowledge is enforced in the third. */
    public static final List<String> CLOSING = List.of("simplify", "correct", "propose", "take", "given");

    /** Those that only an update fires. CLUSTER works on recalled region sets after the second, and rounds follow the third. */
    private static final List<String> UPDATE = List.of("recall", "weigh", "revise", "try", "settle");

    static final List<String> ALL = Stream.of(List.of(SETTINGS), OPENING, ROUND, CLOSING, UPDATE)
            .flatMap(List::stream)
            .distinct()
            .toList();

    private Phases() {}
}
