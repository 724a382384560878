package lamina.simplify;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import lamina.fit.Block;
import lamina.fit.Fit;
import lamina.fit.Proposal;
import lamina.fit.Study;
import lamina.fit.sums.Design;
import lamina.fit.sums.Evidence;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Region;
import lamina.select.Accepted;
import lamina.select.Described;
import lamina.select.Evaluation;

/**
 * The model with a tree of regions taken apart into conjunctions, each a feature. A tree repeats in every leaf the tests
 * above it; a conjunction has only those that it needs. They are chosen greedily from the tree's own conditions.
 *
 * @param lengthening how much longer the code is, in nats, with no credit for names
 * @param error the standard error of the difference in likelihood
 */
public record Separated(
        Accepted tree, List<Proposal> conjunctions, Evaluation evaluation, double lengthening, double error)
        implements Described {
    /** The best of each step by a parabola are fitted, since that overrates a small region of one class. */
    private static final int FITTED = 3;

    /** Some conditions, the rows where all hold, and about what they would gain, less their cost. */
    private record Box(Region region, BitSet rows, double score) {}

    /** Nothing unless the feature has one member and several regions, and some conjunction pays. */
    public static List<Separated> of(Accepted tree, Evaluation evaluation) {
        Feature feature = tree.candidate().feature();
        Optional<Block> block = Simpler.block(tree, evaluation);
        if (block.isEmpty()
                || feature.curve() != null
                || feature.members().size() > 1
                || feature.regions().size() < 2) {
            return List.of();
        }
        Map<Condition, BitSet> pool = conditions(feature, evaluation.study());
        // Conjunctions that all point one way are the easiest to read, and the greedy choice alone would seldom find
        // them. They also replace any single test on the tree's columns, which may point the other way.
        Predicate<Block> single = other -> other.design().regions() == 1
                && other.columns().size() == 1
                && !other.fixed()
                && feature.columns().containsAll(other.columns());
        IntFunction<Fit> rest = sign -> evaluation
                .fit()
                .minus(other -> other.equals(block.get()) || (sign != 0 && single.test(other)), other -> true);
        return IntStream.of(1, -1, 0)
                .filter(sign -> sign == 0 || evaluation.outputs() == 1)
                .mapToObj(sign -> greedy(tree, evaluation, rest.apply(sign), pool, sign))
                .flatMap(Optional::stream)
                .min(Comparator.comparingDouble(parts -> parts.evaluation.codeLength()))
                .stream()
                .toList();
    }

    /** Adds conjunctions to the other features for as long as they pay: with a sign, only those that raise, or lower. */
    private static Optional<Separated> greedy(
            Accepted tree, Evaluation evaluation, Fit rest, Map<Condition, BitSet> pool, int sign) {
        Feature feature = tree.candidate().feature();
        Study study = evaluation.study();
        double price = Math.log(pool.size());
        Fit fit = rest;
        List<Proposal> taken = new ArrayList<>();
        while (taken.size() < feature.regions().size()) {
            Fit before = fit;
            Optional<Fit> next = boxes(pool, before.evidence(), price, sign).stream()
                    .map(box -> Proposal.of(
                            Conjunctions.withoutIdleAxes(feature.withRegions(List.of(box.region))),
                            study.settings().number("feature-cost")
                                    + price * box.region.conditions().size()))
                    .filter(proposal -> study.guidance().admits(proposal.feature()))
                    .limit(FITTED)
                    .map(proposal -> before.plus(List.of(study.block(proposal)), other -> true))
                    .min(Comparator.comparingDouble(Fit::codeLength))
                    .filter(best -> best.codeLength() < before.codeLength());
            if (next.isEmpty()) {
                break;
            }
            fit = next.get();
            taken.add(fit.blocks().get(fit.blocks().size() - 1).proposal());
        }
        if (taken.isEmpty()) {
            return Optional.empty();
        }
        Shorter measured = Shorter.against(evaluation.fit(), evaluation.fittedAs(fit.refitted()));
        return Optional.of(new Separated(tree, taken, measured.evaluation(), measured.lengthening(), measured.error()));
    }

    private static Map<Condition, BitSet> conditions(Feature feature, Study study) {
        Conjunctions space = new Conjunctions(feature, study.variables());
        Map<Condition, BitSet> pool = new LinkedHashMap<>();
        for (Region region : feature.regions()) {
            for (Condition test : space.withoutBlanks(region).conditions()) {
                pool.computeIfAbsent(test, unused -> {
                    double[] counts = Design.of(feature.withRegions(List.of(Region.of(test))), study.variables())
                            .counts(0, study.variables().rows());
                    BitSet rows = new BitSet();
                    IntStream.range(0, counts.length)
                            .filter(row -> counts[row] != 0)
                            .forEach(rows::set);
                    return rows;
                });
            }
        }
        return pool;
    }

    /** From each condition, the conjunction that adding the best further one again and again leads to. The best come first. */
    private static List<Box> boxes(Map<Condition, BitSet> pool, Evidence evidence, double price, int sign) {
        Map<BitSet, Box> found = new LinkedHashMap<>();
        pool.forEach((first, rows) -> {
            Box best = box(Region.of(first), rows, evidence, price, sign);
            for (boolean grown = true; grown; ) {
                Box narrowed = best;
                for (Map.Entry<Condition, BitSet> test : pool.entrySet()) {
                    BitSet both = (BitSet) best.rows.clone();
                    both.and(test.getValue());
                    if (!both.isEmpty() && !both.equals(best.rows)) {
                        Box tried = box(Conjunctions.both(best.region, test.getKey()), both, evidence, price, sign);
                        narrowed = tried.score > narrowed.score ? tried : narrowed;
                    }
                }
                grown = narrowed.score > best.score;
                best = narrowed;
            }
            found.merge(best.rows, best, (one, other) -> other.score > one.score ? other : one);
        });
        return found.values().stream()
                .filter(box -> box.score > 0)
                .sorted(Comparator.comparingDouble(box -> -box.score))
                .toList();
    }

    private static Box box(Region region, BitSet rows, Evidence evidence, double price, int sign) {
        int outputs = evidence.outputs();
        double[] sums = evidence.sums(rows.stream().toArray());
        double gain = 0;
        for (int k = 0; k < outputs; k++) {
            double curvature = sums[outputs + k];
            gain += sums[k] * sums[k] / (curvature * (1 - curvature / evidence.totalCurvature()[k]) + 1) / 2;
        }
        return new Box(
                region,
                rows,
                (sign * sums[0] < 0 ? 0 : gain) - price * region.conditions().size());
    }

    /** How many fewer conditions there are to read. */
    public int saved() {
        return conditions(tree.candidate().feature())
                - conjunctions.stream()
                        .mapToInt(own -> conditions(own.feature()))
                        .sum();
    }

    private static int conditions(Feature feature) {
        return feature.regions().stream()
                .mapToInt(region -> region.conditions().size())
                .sum();
    }

    /** The conjunctions, as features with the tree's origin. */
    public List<Accepted> features() {
        return conjunctions.stream()
                .map(own -> new Accepted(tree.candidate().as(own, evaluation), tree.assurance(), tree.round()))
                .toList();
    }

    @Override
    public String describe() {
        return String.format(
                Locale.ROOT,
                "%d regions as %d conjunctions, with %d fewer conditions; the code is longer by %.1f nats, give or take %.1f",
                tree.candidate().feature().regions().size(),
                conjunctions.size(),
                saved(),
                lengthening,
                error);
    }
}
