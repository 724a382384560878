package lamina.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import lamina.model.Model;
import lamina.model.Utility;
import lamina.table.Examples;

/**
 * PLS1 and PLS2 on a puzzle whose primitives are features already. Each round's searches revise a region set, and their
 * rows are then forgotten. A region is flat and its boundary is a wall, so searches follow slopes that are fitted through
 * the regions. PLS1 keeps one region set. PLS2 keeps a population, whose members try the same puzzles and all learn from each
 * other's solutions. After each round, crosses of the two best replace the others.
 *
 * @param induction must form a region set
 * @param report told of each round in one line
 */
public record RegionTraining<S>(Puzzle<S> puzzle, Induction induction, long seed, Consumer<String> report) {
    /** The weight that suits a region set without slopes. */
    public static final double WEIGHT = 3;

    /** The weight to solve by slopes at. More than in practice saves a fifth of the search, for two moves' length. */
    public static final double SLOPES_WEIGHT = 1.35;

    private static final double PRACTICE_WEIGHT = 1.25;

    private static final int FIRST_WALK = 16;
    private static final int FULL_WALK = 300;
    private static final int NODE_LIMIT = 5000;
    private static final int EVERY = 3;
    private static final int NEAR_STATES = 4000;

    /** Slopes that were fitted to easier puzzles understate the moves left, so a greedier search must make up for it. */
    private static final double EARLY_WEIGHT = 2;

    /** The share of their weight that earlier rows keep at each round. */
    private static final double KEPT = 0.5;

    /** As many rows as a region's earlier utility counts for. With more, one left over from easier puzzles can turn a slope. */
    private static final double INERTIA = 3;

    /** The spread of a mutation, as a share of a slope. A smaller one is lost in the luck of the searches. */
    private static final double MUTATION = 0.22;

    /** The share of a child's slopes that comes from its own regions. */
    private static final double FROM_REGIONS = 0.05;

    /** A solution that is 1% longer must save this many percent of the search. A greater weight trades at about this rate. */
    private static final double PRICE_OF_LENGTH = 4;

    /**
     * What training leaves.
     *
     * @param regions the region set
     * @param guide the slopes through it; the region set itself if a primitive is no number
     */
    public record Trained(Model regions, Model guide) {}

    private record Judged<S>(Trained member, Practice<S> practice) {}

    /** The guide of {@link #trained}. */
    public Model train(int rounds, int puzzles, int size) {
        return trained(rounds, puzzles, size).guide;
    }

    /**
     * For PLS2, the best member of the last round, with its slopes half way to those of the next.
     *
     * @param puzzles searches in each round, which the population shares
     * @param size 1 for PLS1
     */
    public Trained trained(int rounds, int puzzles, int size) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Sample<S>> near = Practice.nearGoal(puzzle, NEAR_STATES);
        List<S> scrambled = Stream.generate(() -> puzzle.scramble(FULL_WALK, random))
                .limit(puzzles)
                .toList();
        List<Trained> population = new ArrayList<>();
        for (int member = 0; member < size; member++) {
            List<Sample<S>> own =
                    near.stream().filter(sample -> random.nextInt(size) == 0).toList();
            population.add(smoothed(induction.learn(examples(own)), near));
        }
        long work = 0;
        int walk = FIRST_WALK;
        for (int round = 1; round <= rounds; round++) {
            List<Judged<S>> judged = judge(population, (puzzles + size - 1) / size, walk, random.nextLong());
            Practice<S> all = new Practice<>(judged.stream()
                    .flatMap(one -> one.practice.results().stream())
                    .toList());
            work += all.expanded();
            if (all.solved() > 0) {
                List<Trained> learned = learned(judged, all.solutions(EVERY), random);
                population = size > 2 && walk == FULL_WALK ? inherited(judged, learned, scrambled, random) : learned;
            }
            report.accept("Scrambled by " + walk + " moves: " + all + "; " + work + " expansions so far");
            // Only solutions teach, so puzzles get harder only as fast as the search keeps up.
            if (all.solved() >= 0.5 * puzzles) {
                walk = Math.min(FULL_WALK, 2 * walk);
            } else if (all.solved() < 0.1 * puzzles) {
                walk = Math.max(FIRST_WALK, walk / 2);
            }
        }
        Trained best = population.get(0);
        if (size <= 2) {
            return best;
        }
        SlopeGenes genes = SlopeGenes.of(best.guide).towards(SlopeGenes.of(population.get(1).guide), 0.5);
        return new Trained(best.regions, genes.on(best.guide, puzzle, scrambled));
    }

    /** Each member's searches of the same puzzles, best first. */
    private List<Judged<S>> judge(List<Trained> population, int puzzles, int walk, long puzzleSeed) {
        double weight = !numeric() ? WEIGHT : walk < FULL_WALK ? EARLY_WEIGHT : PRACTICE_WEIGHT;
        return population.stream()
                .map(member -> {
                    BestFirst<S> search =
                            new BestFirst<>(puzzle, new Tabulated<>(member.guide, puzzle), weight, NODE_LIMIT);
                    return new Judged<>(member, Practice.of(search, puzzles, walk, puzzleSeed));
                })
                .sorted(Comparator.comparingDouble(one -> one.practice.cost(PRICE_OF_LENGTH)))
                .toList();
    }

    /** The two best, having learned from the samples, and then as many of their children as there were others. */
    private List<Trained> learned(List<Judged<S>> judged, List<Sample<S>> samples, SplittableRandom random) {
        Examples examples = examples(samples);
        List<Trained> next = new ArrayList<>();
        for (Judged<S> parent : judged.subList(0, Math.min(2, judged.size()))) {
            Model redrawn = induction.update(faded(parent.member.regions), examples);
            next.add(smoothed(induction.revise(redrawn, examples, INERTIA), samples));
        }
        while (next.size() < judged.size()) {
            Model mother = next.get(next.size() % 2).regions;
            Model father = next.get(1 - next.size() % 2).regions;
            next.add(smoothed(Crossover.of(mother, father, random), samples));
        }
        return next;
    }

    /** The same members. The two best keep the slopes that they searched by, and the children start from between those. */
    private List<Trained> inherited(
            List<Judged<S>> judged, List<Trained> learned, List<S> scrambled, SplittableRandom random) {
        SlopeGenes between =
                SlopeGenes.of(judged.get(0).member.guide).towards(SlopeGenes.of(judged.get(1).member.guide), 0.5);
        List<Trained> next = new ArrayList<>();
        for (Trained member : learned) {
            SlopeGenes genes = next.size() < 2
                    ? SlopeGenes.of(judged.get(next.size()).member.guide)
                    : between.towards(SlopeGenes.of(member.guide), FROM_REGIONS).mutated(MUTATION, random);
            next.add(new Trained(member.regions, genes.on(member.guide, puzzle, scrambled)));
        }
        return next;
    }

    /** As if it had been learned from fewer rows. The earlier puzzles were easier, and their solutions another search's. */
    private static Model faded(Model model) {
        UnaryOperator<Utility> fade = utility -> new Utility(
                utility.values(), List.of(KEPT * utility.precisions().get(0)), (long) Math.ceil(KEPT * utility.rows()));
        return model.with(
                fade.apply(model.base()),
                model.effects().stream()
                        .map(effect -> effect.fitted(
                                effect.utilities().stream().map(fade).toList(), effect.average(), effect.defined()))
                        .toList());
    }

    /** The samples say where in each region the states lie. */
    private Trained smoothed(Model regions, List<Sample<S>> samples) {
        if (!numeric()) {
            return new Trained(regions, regions);
        }
        Heuristic<S> utility = new Tabulated<>(regions, puzzle);
        List<Sample<S>> onRegions = samples.stream()
                .map(sample -> new Sample<>(sample.state(), utility.of(sample.state())))
                .toList();
        boolean flat =
                onRegions.stream().mapToDouble(Sample::utility).distinct().count() == 1;
        return new Trained(regions, flat ? regions : induction.slopes(examples(onRegions)));
    }

    private boolean numeric() {
        return puzzle.primitives().stream()
                .allMatch(primitive -> primitive.labels().isEmpty());
    }

    private Examples examples(List<Sample<S>> samples) {
        return Sample.examples(puzzle, samples, PuzzleTraining.TARGET);
    }
}
