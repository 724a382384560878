package lamina.mrp;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lamina.logic.BitWords;
import lamina.logic.Contrast;
import lamina.logic.ContrastSample;
import lamina.logic.Formula;
import lamina.logic.SampleCell;
import lamina.logic.Span;
import lamina.logic.TopScores;
import org.jspecify.annotations.Nullable;

/** States in one formula which cells of some blocks are yes. The formula also covers the cells that no row fell in. */
public final class BlockFormula {
    /** What a branch of the formula is taken to cost, in nats. */
    private static final double BRANCH_COST = 3;

    /** A formula for some cells, or null for the constant {@code yes}; and the likelihood that it gains, less its cost. */
    private record Branch(@Nullable Formula formula, boolean yes, double worth) {}

    private final List<Formula> blocks;
    private final double[] stakes;
    private final Map<Integer, Branch> known = new HashMap<>();

    private BlockFormula(List<Formula> blocks, double[] stakes) {
        this.blocks = blocks;
        this.stakes = stakes;
    }

    /** The best of a count of the blocks, and a nest of "and", "or", parity and choice. */
    public static Formula of(Contrast contrast, Blocks projection) {
        ContrastSample sample = contrast.sample();
        List<Formula> blocks = projection.blocks();
        List<Formula> names = new ArrayList<>(blocks);
        Branch nest =
                new BlockFormula(blocks, stakes(sample, blocks)).best(0, 0, SampleCell.of(sample.yes(), sample.no()));
        Optional.ofNullable(nest.formula()).ifPresent(names::add);
        for (int signs = 0; blocks.size() > 2 && signs < 1 << (blocks.size() - 1); signs++) {
            List<Formula> signed = new ArrayList<>();
            for (Formula block : blocks) {
                signed.add((signs >> signed.size() & 1) == 0 ? block : block.not());
            }
            for (int most = 0; most < blocks.size(); most++) {
                names.add(Formula.count(signed, new Span(0, most, 0)));
                names.add(Formula.count(signed, new Span(most, most, 0)));
            }
        }
        return contrast.best(names, 1).get(0);
    }

    /** The stakes at the best parting of the cells, in order of their share of yes. */
    private static double[] stakes(ContrastSample sample, List<Formula> blocks) {
        List<SampleCell> cells = new ArrayList<>(SampleCell.all(sample, blocks));
        cells.sort(Comparator.comparingDouble(cell -> cell.noes() / (double) cell.size()));
        TopScores<double[]> best = new TopScores<>(1);
        int yeses = 0;
        int noes = 0;
        for (SampleCell cell : cells) {
            yeses += cell.yeses();
            noes += cell.noes();
            best.offer(sample.gain(yeses, noes), 0, sample.stakes(yeses, noes));
        }
        return best.items().get(0);
    }

    /** For the cell in which the blocks of {@code fixed} have these values. */
    private Branch best(int fixed, int values, SampleCell cell) {
        int key = fixed << blocks.size() | values;
        Branch best = known.get(key);
        if (best != null) {
            return best;
        }
        double worth = stakes[0] * cell.yeses() - stakes[1] * cell.noes();
        best = new Branch(null, worth > 0, Math.max(0, worth));
        for (int block = 0; block < blocks.size() && cell.mixed(); block++) {
            int bit = 1 << block;
            if ((fixed & bit) == 0) {
                Formula selector = blocks.get(block);
                Branch then = best(fixed | bit, values | bit, cell.within(selector.rows()));
                Branch otherwise = best(fixed | bit, values, cell.within(BitWords.not(selector.rows())));
                double both = then.worth() + otherwise.worth() - BRANCH_COST;
                if (both > best.worth()) {
                    best = new Branch(choice(selector, then, otherwise), false, both);
                }
            }
        }
        known.put(key, best);
        return best;
    }

    private static Formula choice(Formula selector, Branch then, Branch otherwise) {
        Formula one = then.formula();
        Formula other = otherwise.formula();
        if (one == null) {
            return other == null
                    ? then.yes() ? selector : selector.not()
                    : then.yes() ? Formula.or(selector, other) : Formula.and(selector.not(), other);
        }
        return other != null
                ? Formula.choice(selector, one, other)
                : otherwise.yes() ? Formula.or(selector.not(), one) : Formula.and(selector, one);
    }
}
