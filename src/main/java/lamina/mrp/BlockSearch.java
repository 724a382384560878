package lamina.mrp;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import lamina.fit.bins.Variable;
import lamina.logic.Contrast;
import lamina.logic.Formula;
import lamina.logic.SampleCell;
import lamina.logic.TopScores;

/** MRP's batches: the best block to join to some others, and the best way to restate each block given the rest. */
public final class BlockSearch {
    private static final int MOST_BLOCKS = 6;
    private static final int BEAM = 24;
    private static final int MOST_CELLS = 8;
    private static final int CHILDREN = 3;
    private static final int CLIMBS = 4;
    private static final int LEANING = CountSearch.MOST_MEMBERS / 2;
    /** Under a smaller modulus, a range of remainders or its complement is a single one. */
    private static final int LEAST_RANGED = 4;

    private final Contrast contrast;
    private final long work;
    private final ParitySearch parities;
    private final Set<Long> extended = new HashSet<>();

    /** Each batch takes about this much work. */
    public BlockSearch(Contrast contrast, long work) {
        this.contrast = contrast;
        this.work = work;
        this.parities = new ParitySearch(contrast, work / 8);
    }

    /** The best single blocks, and the survivors of a projection as one parity, one count, and a block each. */
    public List<Blocks> first(List<Variable> survivors) {
        TopScores<Blocks> best = new TopScores<>(BEAM);
        List<SampleCell> cells = mixed(List.of());
        ParitySearch wide = new ParitySearch(contrast, work / 2);
        List<Formula> own =
                survivors.stream().map(axis -> contrast.atoms(axis).get(0)).toList();
        List<Formula> blocks = new ArrayList<>(wide.best(cells, BEAM / 3));
        CountSearch counts = new CountSearch(contrast, cells, 0);
        if (!own.isEmpty() && own.size() <= CountSearch.MOST_MEMBERS) {
            blocks.add(Formula.parity(own.toArray(Formula[]::new)));
            blocks.add(counts.climb(own));
        }
        if (!own.isEmpty() && own.size() <= MOST_BLOCKS) {
            offer(best, Blocks.of(contrast, own));
        }
        long until = contrast.spent() + work;
        blocks.add(counts.climb(leaning()));
        for (int climb = 0; climb < 2 * BEAM && contrast.spent() < until; climb++) {
            blocks.add(counts.climb(start(climb)));
        }
        blocks.forEach(block -> offer(best, Blocks.of(contrast, List.of(block))));
        return best.items();
    }

    /**
     * The beam, with the dependencies of each side's rows; and its best, with those within each cell that it leaves mixed.
     * A remainder shows nothing until nearly all its members are there.
     */
    public List<Blocks> solved(List<Blocks> beam, long allowed) {
        TopScores<Blocks> best = new TopScores<>(BEAM);
        beam.forEach(blocks -> offer(best, blocks));
        long until = contrast.spent() + allowed;
        List<Formula> found = beam.isEmpty() || beam.get(0).assurance() <= 0
                ? List.of()
                : beam.get(0).blocks();
        for (SampleCell all : mixed(List.of())) {
            for (Formula block : DependencySearch.best(contrast, all, found.isEmpty() ? allowed : allowed * 2 / 3)) {
                offer(best, with(List.of(), block));
                if (!found.isEmpty() && found.size() < MOST_BLOCKS) {
                    offer(best, restated(with(found, block)));
                }
            }
        }
        List<SampleCell> cells = found.isEmpty() || found.size() == MOST_BLOCKS ? List.of() : mixed(found);
        for (SampleCell cell : cells) {
            if (contrast.spent() < until && !best.items().get(0).pure()) {
                for (Formula block : DependencySearch.best(contrast, cell, allowed / 4)) {
                    offer(best, restated(with(found, block)));
                }
            }
        }
        return best.items();
    }

    /** The beam, with the best ranges of remainders, which are no dependencies. It climbs from the best blocks, and then from sets drawn at random. */
    public List<Blocks> withRemainders(List<Blocks> beam) {
        TopScores<Blocks> best = new TopScores<>(BEAM);
        beam.forEach(blocks -> offer(best, blocks));
        List<SampleCell> cells = mixed(List.of());
        long until = contrast.spent() + work;
        for (Blocks blocks : beam.subList(0, Math.min(CHILDREN, beam.size()))) {
            for (Formula block : blocks.blocks()) {
                int size = block.flat() && block.parts().size() <= CountSearch.MOST_MEMBERS
                        ? block.parts().size()
                        : 0;
                for (int modulus = LEAST_RANGED; modulus < size && contrast.spent() < until - work / 2; modulus++) {
                    offer(best, with(List.of(), new CountSearch(contrast, cells, modulus).climb(block.parts())));
                }
            }
        }
        boolean pure = best.items().stream().limit(1).anyMatch(Blocks::pure);
        for (int climb = 0;
                !pure && contrast.spent() < until && climb < contrast.literals() * contrast.literals();
                climb++) {
            // Each modulus gets half the climbs of the one before.
            int modulus = LEAST_RANGED + Integer.numberOfTrailingZeros(climb + 1);
            List<Formula> start = drawn(Math.min(
                    CountSearch.MOST_MEMBERS, modulus + contrast.random().nextInt(2 * modulus)));
            offer(best, with(List.of(), new CountSearch(contrast, cells, modulus).climb(start)));
        }
        return best.items();
    }

    /** The beam after the best of it that have not been extended yet have each taken one more block. */
    public List<Blocks> next(List<Blocks> beam) {
        TopScores<Blocks> best = new TopScores<>(BEAM);
        beam.forEach(blocks -> offer(best, blocks));
        long until = contrast.spent() + work;
        for (Blocks from : beam) {
            if (contrast.spent() < until && !best.items().get(0).pure() && extended.add(from.key())) {
                for (Blocks child : joined(from)) {
                    offer(best, child);
                    if (contrast.spent() < until) {
                        offer(best, restated(child));
                    }
                }
            }
        }
        return best.items();
    }

    private List<Blocks> joined(Blocks from) {
        List<SampleCell> cells = mixed(from.blocks());
        if (cells.isEmpty() || from.blocks().size() == MOST_BLOCKS) {
            return List.of(from);
        }
        List<Formula> blocks = new ArrayList<>(parities.best(cells, CHILDREN));
        CountSearch counts = new CountSearch(contrast, cells, 0);
        long until = contrast.spent() + work / 8;
        for (int climb = 0; climb < CLIMBS && contrast.spent() < until; climb++) {
            blocks.add(counts.climb(drawn(1 + climb)));
        }
        TopScores<Blocks> best = new TopScores<>(CHILDREN);
        blocks.forEach(block -> offer(best, with(from.blocks(), block)));
        return best.items();
    }

    /** Drops or replaces one block at a time, while assurance rises. */
    private Blocks restated(Blocks start) {
        Blocks now = start;
        for (int block = 0, idle = 0; idle < now.blocks().size() && now.blocks().size() > 1; block++, idle++) {
            Formula old = now.blocks().get(block % now.blocks().size());
            List<Formula> others = now.without(block % now.blocks().size());
            List<SampleCell> cells = mixed(others);
            List<Blocks> trials = new ArrayList<>(List.of(Blocks.of(contrast, others)));
            if (!cells.isEmpty()) {
                List<Formula> members = old.kind() == Formula.Kind.ATOM ? List.of(old) : old.parts();
                if (members.size() <= CountSearch.MOST_MEMBERS) {
                    trials.add(with(
                            others, new CountSearch(contrast, cells, old.span().modulus()).climb(members)));
                }
                if (old.kind() == Formula.Kind.PARITY) {
                    parities.best(cells, 2).forEach(parity -> trials.add(with(others, parity)));
                }
            }
            Blocks best = Collections.max(trials, Comparator.comparingDouble(Blocks::assurance));
            if (best.assurance() > now.assurance() + 1e-6) {
                now = best;
                block = -1;
                idle = -1;
            }
        }
        return now;
    }

    /** The best atom of each promising axis, turned to favour yes. A long count is reached sooner from above. */
    private List<Formula> leaning() {
        return contrast.axes().stream()
                .limit(LEANING)
                .map(axis -> contrast.atoms(axis).get(0))
                .map(atom -> contrast.sample().favours(atom.rows()) ? atom : atom.not())
                .toList();
    }

    /** The most promising atoms alone, and sets drawn at random, by turns. */
    private List<Formula> start(int climb) {
        return climb % 2 == 0 && climb / 2 < contrast.literals()
                ? List.of(contrast.atoms().get(climb / 2))
                : drawn(2 + climb / 2 % 6);
    }

    private List<Formula> drawn(int size) {
        Random random = contrast.random();
        return random.ints(size, 0, contrast.literals())
                .distinct()
                .mapToObj(contrast.atoms()::get)
                .map(atom -> random.nextBoolean() ? atom : atom.not())
                .toList();
    }

    /** The cells that leave most unexplained. */
    private List<SampleCell> mixed(List<Formula> blocks) {
        return SampleCell.all(contrast.sample(), blocks).stream()
                .filter(SampleCell::mixed)
                .sorted(Comparator.comparingInt(cell -> -Math.min(cell.yeses(), cell.noes())))
                .limit(MOST_CELLS)
                .toList();
    }

    private Blocks with(List<Formula> blocks, Formula block) {
        return Blocks.of(
                contrast, Stream.concat(blocks.stream(), Stream.of(block)).toList());
    }

    private static void offer(TopScores<Blocks> best, Blocks blocks) {
        best.offer(blocks.assurance(), blocks.key(), blocks);
    }
}
