package lamina.simplify;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import lamina.fit.Block;
import lamina.fit.Fit;

/** Ever shorter versions of a finished model, to show what each further feature is worth. No model is chosen from them. */
public final class Ladder {
    /** Features with settled utilities, such as many shapes that were weighted together, cannot make up for each other. */
    private static final int MOST_SETTLED = 2;

    private Ladder() {}

    /** The numbers of features that are tried below this many: 1, 2, 3, 4, 6, 8, 12, 16 and so on. */
    public static List<Integer> sizes(int features) {
        return IntStream.iterate(
                        1, size -> size < features, size -> size + Math.max(1, Integer.highestOneBit(size) / 2))
                .boxed()
                .toList();
    }

    /** The fit at each of those sizes, longest first, with no corrections. Features that are given stay in all. None if many cannot be fitted again. */
    public static List<Fit> of(Fit whole, Predicate<Block> given) {
        if (whole.blocks().stream().filter(Block::fixed).filter(given.negate()).count() > MOST_SETTLED) {
            return List.of();
        }
        Fit fit = whole.replacing(
                whole.blocks().stream().filter(Block::correction).toList(), List.of());
        List<Integer> sizes = sizes(fit.blocks().size());
        List<Fit> rungs = new ArrayList<>();
        for (int rung = sizes.size() - 1; rung >= 0; rung--) {
            List<Block> gone = DropOrder.of(fit, given.negate()).stream()
                    .limit(fit.blocks().size() - sizes.get(rung))
                    .map(DropOrder.Next::block)
                    .toList();
            fit = fit.minus(gone::contains, block -> true);
            rungs.add(fit);
        }
        return rungs;
    }
}
