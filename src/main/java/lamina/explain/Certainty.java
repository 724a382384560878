package lamina.explain;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.provenance.HeldOut;
import lamina.table.Names;

/** How sure a model is, in words: what the repeated searches show of its features, its corrections and its rare classes. */
public final class Certainty {
    private static final int LISTED_CLASSES = 3;

    private Certainty() {}

    /** Such as "31% held out, found 4 of 5 times"; nothing if no search was repeated. */
    public static Optional<String> of(Model model, Effect effect) {
        return model.provenance().heldOut().flatMap(held -> held.standing(effect.name())
                .map(standing -> RoundedNumbers.percent(standing.share()) + " held out, found " + standing.found()
                        + " of " + Names.count(held.searches(), "time")));
    }

    /** Whether fewer than half of the repeated searches found a feature too. */
    public static boolean unstable(Model model, Effect effect) {
        return model.provenance()
                .heldOut()
                .flatMap(held -> held.standing(effect.name()).map(held::stability))
                .filter(stability -> stability < 0.5)
                .isPresent();
    }

    /** The AUC, with the recall of the rarest classes; nothing if none is rare. */
    public static Optional<String> rareClasses(Model model) {
        List<String> rare = model.target().rareClasses();
        return model.provenance()
                .heldOut()
                .map(HeldOut::classes)
                .filter(classes -> !rare.isEmpty())
                .map(classes -> {
                    List<String> recalls = rare.stream()
                            .flatMap(label -> classes.recalls().stream()
                                    .filter(recall -> recall.label().equals(label)))
                            .map(recall -> RoundedNumbers.percent(recall.share()) + " for "
                                    + Names.quote(recall.label()) + " (" + Names.count(recall.rows(), "row") + ")")
                            .toList();
                    return "AUC " + area(classes.auc()) + " (standard error " + area(classes.error()) + ")"
                            + (recalls.isEmpty()
                                    ? ""
                                    : "; recall "
                                            + String.join(
                                                    ", ",
                                                    recalls.subList(0, Math.min(LISTED_CLASSES, recalls.size()))));
                });
    }

    /** The sentences that follow the expected score, each after a space. */
    static String afterEstimate(Model model) {
        Target target = model.target();
        int rare = target.rareClasses().size();
        String classes = rareClasses(model)
                .map(scores -> " " + (rare == 1 ? "One class is" : rare + " classes are") + " rare, so go by these: "
                        + scores + ".")
                .orElse("");
        Optional<HeldOut> held = model.provenance().heldOut();
        return held.filter(searches -> !searches.features().isEmpty())
                        .map(searches ->
                                " Each feature's held-out share, and how often it was found, are measured with it.")
                        .orElse("")
                + classes
                + held.map(HeldOut::withoutCorrections)
                        .map(score -> " Without the corrections: " + (target.numeric() ? "R2 " : "accuracy ")
                                + RoundedNumbers.score(target, score)
                                + held.map(HeldOut::classes)
                                        .filter(separation -> rare > 0)
                                        .map(HeldOut.Separation::aucWithoutCorrections)
                                        .map(auc -> ", AUC " + area(auc))
                                        .orElse("")
                                + ".")
                        .orElse("");
    }

    public static String area(double auc) {
        return String.format(Locale.ROOT, "%.3f", auc);
    }
}
