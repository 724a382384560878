package lamina.fit;

import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.loss.Loss;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Hessian;

/** The fitter's steps on blocks whose curvature was summed elsewhere, over more rows than their designs have. */
public final class SummedBlocks {
    private SummedBlocks() {}

    /** A block of a sample's fit with these utilities, under a loss with one output for each class. Given utilities become free. */
    public static Block freed(Block block, double[] utilities, Study study) {
        Proposal was = block.proposal();
        Proposal free = new Proposal(was.feature(), was.prior(), was.cost(), was.weak() && !block.correction());
        return Block.of(free, block.design(), study.guidance().restriction(was.feature()), study.loss())
                .succeeding(block, utilities);
    }

    /** The blocks, each taken to be at its optimum, with their spreads chosen again by at most this factor; 1 keeps them. */
    public static List<Block> tuned(List<Block> blocks, List<Hessian> curvatures, Fit sample, double factor) {
        List<Shrinkage> chosen =
                PriorSpreads.choose(blocks, curvatures, sample.loss(), sample.evidence(), b -> factor > 1, factor);
        return IntStream.range(0, blocks.size())
                .mapToObj(b -> blocks.get(b)
                        .with(
                                chosen.get(b),
                                new Posterior(
                                        curvatures.get(b),
                                        blocks.get(b).proposal().prior(),
                                        chosen.get(b).spread()))
                        .withFreedom(curvatures.get(b)))
                .toList();
    }

    /** How many numbers the data were free to fit in blocks that were {@link #tuned}. */
    public static double freedom(List<Block> blocks) {
        return blocks.stream().mapToDouble(Block::freedom).sum();
    }

    /**
     * A block's assurance.
     *
     * @param gain how much higher the loss and the priors' penalties are without it, once the others have made up for it
     * @param effect how many rows it takes to give one row's evidence for it
     */
    public static double assurance(Block block, double gain, double effect, Loss loss) {
        double naming = block.proposal().cost();
        double numbers = Evidence.freeShare(loss.outputs()) * block.utilities().length / 2;
        return gain
                - block.price()
                - naming * (loss instanceof NumberLoss ? 1 + GainDiscount.UNEVEN_ERRORS : 1)
                - GainDiscount.forGroups(Math.max(0, gain), effect, naming + Math.min(block.price(), numbers));
    }
}
