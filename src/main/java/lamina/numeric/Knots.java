package lamina.numeric;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lamina.fit.Block;
import lamina.fit.Fit;
import lamina.fit.Proposal;
import lamina.fit.Study;
import lamina.fit.sums.Workers;
import lamina.select.Accepted;
import lamina.select.Candidate;
import lamina.select.Evaluation;

/** The features with only the knots that pay. */
public final class Knots {
    private final Evaluation evaluation;
    private final IdentityHashMap<Proposal, Proposal> simpler;

    private Knots(Evaluation evaluation, IdentityHashMap<Proposal, Proposal> simpler) {
        this.evaluation = evaluation;
        this.simpler = simpler;
    }

    /** Fitted again with the simpler curves. */
    public Evaluation evaluation() {
        return evaluation;
    }

    /** Nothing if there is no curve. */
    public static List<Knots> of(Evaluation evaluation, double knotCost, double slack) {

        Fit fit = evaluation.fit();
        Study study = evaluation.study();
        List<Optional<Block>> shaped = Workers.map(fit.blocks(), block -> KnotSearch.of(block, fit, study)
                .map(search -> search.best(knotCost, slack))
                .filter(own -> study.guidance().admits(own.proposal().feature())));
        List<Block> removed = new ArrayList<>();
        IdentityHashMap<Proposal, Proposal> simpler = new IdentityHashMap<>();
        for (int b = 0; b < shaped.size(); b++) {
            if (shaped.get(b).isPresent()) {
                removed.add(fit.blocks().get(b));
                simpler.put(fit.blocks().get(b).proposal(), shaped.get(b).get().proposal());
            }
        }
        return removed.isEmpty()
                ? List.of()
                : List.of(new Knots(
                        evaluation.fittedAs(fit.replacing(
                                        removed,
                                        shaped.stream()
                                                .flatMap(Optional::stream)
                                                .toList())
                                .refitted()),
                        simpler));
    }

    /** What an accepted feature became; nothing if it is as it was. */
    public List<Accepted> simplifying(Accepted before) {
        Candidate old = before.candidate();
        return Stream.ofNullable(simpler.get(old.proposal()))
                .map(proposal -> new Accepted(
                        Candidate.unpriced(proposal, old.level(), old.method(), evaluation),
                        before.assurance(),
                        before.round()))
                .toList();
    }
}
