package lamina.simplify;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lamina.fit.Block;
import lamina.fit.sums.Vectors;
import lamina.model.Feature;
import lamina.select.Accepted;
import lamina.select.Evaluation;
import lamina.simplify.RegionPool.Move;
import lamina.simplify.RegionPool.Part;

/** Gives a table fewer regions. Each method returns nothing where it has nothing to change. */
public final class RegionJoins {
    private RegionJoins() {}

    /**
     * With every join that costs less than so many nats for each number that it saves: whole levels of an axis first.
     * Patterns over several places are left apart, since a union of them has no picture.
     */
    public static List<Simpler> alike(Accepted feature, Evaluation evaluation, double price) {
        return table(feature, evaluation)
                .filter(block -> block.design().regions() > 1
                        && (!shared(block) || block.proposal().arity() == 1))
                .flatMap(block -> {
                    RegionPool pool = new RegionPool(block, evaluation.fit());
                    Predicate<Move> cheap = move -> move.costEach() < price
                            && (block.proposal().arity() > 1
                                    || move.parts().stream().noneMatch(RegionJoins::idle));
                    for (boolean more = true; more; ) {
                        more = pool.take(pool.levels(), cheap)
                                || (block.proposal().arity() > 1 && pool.take(pool.pairs(), cheap));
                    }
                    return result(feature, evaluation, block, pool);
                })
                .stream()
                .toList();
    }

    /** With each region that no training row falls in joined to its likest neighbour, or else dropped. */
    public static List<Simpler> withoutEmpty(Accepted feature, Evaluation evaluation) {
        return table(feature, evaluation)
                .filter(block -> TableLimit.leastRows(block, evaluation) == 0)
                .flatMap(block -> {
                    RegionPool pool = new RegionPool(block, evaluation.fit());
                    Predicate<Move> empty = move -> move.parts().stream().anyMatch(part -> part.rows() == 0);
                    Predicate<Move> idle = move -> move.parts().stream().anyMatch(RegionJoins::idle);
                    for (boolean more = true; more; ) {
                        more = pool.take(pool.drops(), idle)
                                || pool.take(pool.pairs(), empty)
                                || pool.take(pool.drops(), empty);
                    }
                    return result(feature, evaluation, block, pool);
                })
                .stream()
                .toList();
    }

    /** With the cheapest joins that bring it within a limit. If the expert's knowledge refuses that form, it is no feature. */
    static Simpler within(TableLimit limit, Accepted feature, Evaluation evaluation, Block block) {
        RegionPool pool = new RegionPool(block, evaluation.fit());
        Predicate<Part> thin = part -> part.rows() < limit.rows();
        Predicate<Move> needed = move ->
                pool.parts().size() > limit.regions() || move.parts().stream().anyMatch(thin);
        for (boolean more = true; more; ) {
            more = shared(block)
                    ? pool.take(
                            Stream.concat(pool.pairs().stream(), pool.drops().stream())
                                    .toList(),
                            needed)
                    : (pool.parts().size() > limit.regions() && pool.take(pool.levels(), needed))
                            || pool.take(pool.pairs(), needed)
                            || pool.take(pool.drops(), needed);
        }
        return result(feature, evaluation, block, pool).orElseGet(() -> Simpler.none(feature, evaluation));
    }

    /** It names a text that its column never holds, and has no neighbour to learn from. */
    private static boolean idle(Part part) {
        return part.rows() == 0 && Vectors.dot(part.utilities(), part.utilities()) == 0;
    }

    private static boolean shared(Block block) {
        return block.proposal().feature().members().size() > 1;
    }

    private static Optional<Block> table(Accepted feature, Evaluation evaluation) {
        Feature own = feature.candidate().feature();
        return Simpler.block(feature, evaluation).filter(block -> own.curve() == null);
    }

    private static Optional<Simpler> result(Accepted feature, Evaluation evaluation, Block block, RegionPool pool) {
        if (!pool.changed() && evaluation.fit().blocks().contains(block)) {
            return Optional.empty();
        }
        pool.sort();
        return pool.blank()
                ? Optional.of(Simpler.none(feature, evaluation))
                : Simpler.of(
                        feature,
                        evaluation,
                        pool.proposal(),
                        pool.utilities(),
                        block.design().regions() + " regions as " + pool.parts().size());
    }
}
