package lamina.select;

import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import lamina.fit.Fit;
import lamina.model.provenance.Level;
import org.jspecify.annotations.Nullable;

/** A candidate, or weak effects together, asking for a place in the evaluation function. */
public final class Bid implements Described, Transient {
    private final List<Candidate> candidates;
    private final double opening;
    private final double assurance;

    private final int step;
    private final boolean replacing;
    private final @Nullable Recomputable<Fit> fit;
    private double expectedLoss = Double.NaN;

    private Bid(
            List<Candidate> candidates,
            double opening,
            double assurance,
            int step,
            boolean replacing,
            @Nullable Recomputable<Fit> fit) {
        this.candidates = candidates;
        this.opening = opening;
        this.assurance = Double.isNaN(assurance) ? Double.NEGATIVE_INFINITY : assurance;
        this.step = step;
        this.replacing = replacing;
        this.fit = fit;
    }

    public static Bid of(Candidate candidate) {
        return new Bid(List.of(candidate), candidate.assurance(), candidate.assurance(), -1, false, null);
    }

    /** Weak effects together, a bid for each family. A bid opens with a guess, which counts overlapping effects twice, so it promises nothing. */
    public static List<Bid> together(List<Candidate> weak, Evaluation evaluation) {
        return weak.stream()
                .collect(Collectors.groupingBy(
                        candidate -> candidate.proposal().family(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(family -> new Bid(
                        family,
                        0,
                        evaluation
                                .fit()
                                .guess(family.stream().map(Candidate::block).toList()),
                        -1,
                        false,
                        null))
                .toList();
    }

    /** The same bid, priced against the features that are accepted now. */
    public Bid pricedOn(Evaluation evaluation) {
        if (replacing) {
            return replacingOn(evaluation);
        }
        Recomputable<Fit> priced = new Recomputable<>(
                () -> evaluation.plus(candidates.stream().map(Candidate::block).toList()));
        double now = evaluation.study().assurance(evaluation.fit(), priced.get());
        return new Bid(candidates, opening, now, evaluation.step(), false, priced);
    }

    /** The same bid, which may take the place of the features that read none but its columns. */
    public Bid replacingOn(Evaluation evaluation) {
        Recomputable<Fit> priced =
                new Recomputable<>(() -> evaluation.inPlace(candidates.get(0).block()));
        double now = evaluation.study().assurance(evaluation.fit(), priced.get());
        return new Bid(candidates, replacing ? opening : now, now, evaluation.step(), true, priced);
    }

    public boolean replacing() {
        return replacing;
    }

    /** Whether it is for a table over a column that the expert has defined. */
    public boolean derived() {
        return candidates.get(0).level() == Level.DERIVED;
    }

    public List<Candidate> candidates() {
        return candidates;
    }

    public boolean weak() {
        return candidates.get(0).weak();
    }

    /** What naming its first candidate costs. */
    public double cost() {
        return candidates.get(0).proposal().cost();
    }

    public boolean consistent() {
        return candidates.get(0).consistent();
    }

    /** pls0, pls1, mrp or hfc. */
    public String method() {
        return candidates.get(0).method();
    }

    public double assurance() {
        return assurance;
    }

    /** The loss that the model is expected to have on new rows with it, in nats; not a number until it is priced. */
    public double expectedLoss() {
        if (fit != null && Double.isNaN(expectedLoss)) {
            expectedLoss = fit.get().expectedLoss(candidates.size());
        }
        return expectedLoss;
    }

    /** Its assurance before any of this round's other bids was accepted. */
    public double opening() {
        return opening;
    }

    /** The step of the evaluation that it was last priced on, or -1. */
    public int step() {
        return step;
    }

    Fit fit() {
        return Objects.requireNonNull(fit, "only a bid that has just been priced can be accepted")
                .get();
    }

    @Override
    public String describe() {
        return (candidates.size() == 1 ? "bid" : "bid of " + candidates.size() + " weak effects together") + "; "
                + Described.assurance(assurance);
    }
}
