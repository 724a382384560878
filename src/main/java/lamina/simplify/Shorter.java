package lamina.simplify;

import java.util.ArrayList;
import java.util.List;
import lamina.fit.Block;
import lamina.fit.Fit;
import lamina.fit.Proposal;
import lamina.fit.sums.ScoreDesign;
import lamina.fit.sums.Vectors;
import lamina.model.Feature;
import lamina.select.Evaluation;

/**
 * The search's model without some of its features, with the others fitted again.
 *
 * @param whole the fit that the search ended with
 * @param lengthening how much longer its code is than that one's, in nats, with no credit for the names that it saves
 * @param loss how far its predictions lie from that one's, in nats over all rows
 */
public record Shorter(Fit whole, Evaluation evaluation, double lengthening, double loss) {
    /** One step drops at most one of so many features, since the order is a guess. */
    private static final int FEATURES_A_DROP = 4;

    /** A fit is not worth its time where the guess at a feature's cost is this many times what may be lost. */
    private static final double HOPELESS = 4;

    /** With nothing dropped. */
    public static Shorter start(Evaluation evaluation) {
        return new Shorter(evaluation.fit(), evaluation, 0, 0);
    }

    /** How many features the model will have. */
    public int features() {
        return evaluation.fit().blocks().stream().mapToInt(Shorter::features).sum();
    }

    /** A stand-in for many shapes becomes a feature for each. */
    private static int features(Block block) {
        return block.design() instanceof ScoreDesign
                ? block.proposal().feature().members().size()
                : 1;
    }

    private int blocks() {
        return evaluation.fit().blocks().size();
    }

    /** The standard error of the difference between its likelihood and the whole model's. */
    public double error() {
        return Math.sqrt(2 * loss);
    }

    /** What the whole model leaves unexplained. */
    public double unexplained() {
        return whole.unexplained();
    }

    /** The share of the whole model's features that it lacks. */
    public double dropped() {
        return 1 - blocks() / (double) whole.blocks().size();
    }

    /**
     * Without the next few features. Nothing if the next is far too dear to try, where losing them all may lose this share
     * of what is unexplained.
     */
    public List<Shorter> next(double share) {
        double each = share * unexplained() / whole.blocks().size();
        List<Block> gone = new ArrayList<>();
        double left = share * unexplained() * dropped() - loss;
        for (DropOrder.Next next : DropOrder.of(evaluation.fit(), block -> true)) {
            left += each;
            if (gone.isEmpty()
                    ? next.loss() > HOPELESS * left
                    : next.loss() > left / 2 || gone.size() >= blocks() / FEATURES_A_DROP) {
                break;
            }
            left -= next.loss();
            gone.add(next.block());
        }
        return gone.isEmpty() || blocks() == 1 ? List.of() : List.of(without(gone));
    }

    /** Nearer to so many features, by dropping those that would be missed least. */
    public Shorter towards(double most) {
        List<Block> gone = new ArrayList<>();
        int left = features();
        for (DropOrder.Next next : DropOrder.of(evaluation.fit(), block -> true)) {
            if (gone.isEmpty() || (left > most && gone.size() < blocks() / FEATURES_A_DROP)) {
                gone.add(next.block());
                left -= features(next.block());
            }
        }
        return without(gone);
    }

    /** The features of a longer model that it lacks. */
    public List<Feature> lacking(Shorter longer) {
        List<Proposal> kept = evaluation.proposals();
        return longer.evaluation.proposals().stream()
                .filter(proposal -> !kept.contains(proposal))
                .map(Proposal::feature)
                .toList();
    }

    private Shorter without(List<Block> gone) {
        return against(whole, evaluation.fittedAs(evaluation.fit().minus(gone::contains, block -> true)));
    }

    /** Any other model of the same rows, measured against a whole one. */
    static Shorter against(Fit whole, Evaluation other) {
        Fit rest = other.fit();
        return new Shorter(
                whole,
                other,
                rest.codeLength() - names(rest) - (whole.codeLength() - names(whole)),
                Simpler.divergence(whole, Vectors.plus(rest.scores(), -1, whole.scores())));
    }

    private static double names(Fit fit) {
        return fit.blocks().stream()
                .mapToDouble(block -> block.proposal().cost())
                .sum();
    }
}
