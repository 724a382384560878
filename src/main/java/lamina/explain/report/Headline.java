package lamina.explain.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lamina.explain.Certainty;
import lamina.explain.RoundedNumbers;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.provenance.Estimate;
import lamina.model.provenance.HeldOut;
import lamina.table.Names;

/** One of the few figures at the top of the report, with what it is. */
record Headline(String figure, String meaning) {
    private static final int LISTED_CLASSES = 2;

    /** The expected scores on new rows; none if there is no estimate. */
    static List<Headline> of(Model model) {
        Estimate estimate = model.provenance().estimate();
        if (estimate == null) {
            return List.of();
        }
        Target target = model.target();
        String score = target.numeric() ? "R²" : "accuracy";
        List<Headline> figures = new ArrayList<>();
        figures.add(new Headline(
                RoundedNumbers.score(target, estimate.score()),
                score + " on new rows, against " + RoundedNumbers.score(target, estimate.baseline()) + " by guessing"));
        Optional<HeldOut> held = model.provenance().heldOut();
        List<String> rare = target.rareClasses();
        held.map(HeldOut::classes).filter(classes -> !rare.isEmpty()).ifPresent(classes -> {
            figures.add(new Headline(Certainty.area(classes.auc()), "AUC"));
            rare.stream()
                    .flatMap(label -> classes.recalls().stream()
                            .filter(recall -> recall.label().equals(label)))
                    .limit(LISTED_CLASSES)
                    .forEach(recall -> figures.add(new Headline(
                            RoundedNumbers.percent(recall.share()), "recall of " + Names.quote(recall.label()))));
        });
        held.map(HeldOut::withoutCorrections)
                .ifPresent(plain ->
                        figures.add(new Headline(RoundedNumbers.score(target, plain), "without the corrections")));
        return figures;
    }
}
