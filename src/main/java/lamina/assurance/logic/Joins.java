package lamina.assurance.logic;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import lamina.assurance.Variable;

/** MRP's batches: the best block to join to some others, and the best way to restate each block given the rest. */
public final class Joins {
    private static final int MOST_BLOCKS = 6;
    private static final int BEAM = 24;
    private static final int MOST_CELLS = 8;
    private static final int CHILDREN = 3;
    private static final int CLIMBS = 4;
    private static final int STEPS_A_SET = 150;

    private final Contrast contrast;
    private final long work;
    private final Parities parities;
    private final Set<Long> extended = new HashSet<>();

    /** Each batch takes about this much work. */
    public Joins(Contrast contrast, long work) {
        this.contrast = contrast;
        this.work = work;
        this.parities = new Parities(contrast, work / 8);
    }

    /** The best single blocks, and the survivors of a projection as one parity, one count, and a block each. */
    public List<Blocks> first(List<Variable> survivors) {
        Best<Blocks> best = new Best<>(BEAM);
        List<Cell> cells = mixed(List.of());
        Parities wide = new Parities(contrast, 2 * work);
        List<Formula> own =
                survivors.stream().map(axis -> contrast.atoms(axis).get(0)).toList();
        List<Formula> blocks = new ArrayList<>(wide.best(cells, BEAM / 3));
        blocks.addAll(wide.solved());
        Counts counts = new Counts(contrast, cells);
        if (!own.isEmpty() && own.size() <= Counts.MOST_MEMBERS) {
            blocks.add(Formula.parity(own.toArray(Formula[]::new)));
            blocks.add(counts.climb(own));
        }
        if (!own.isEmpty() && own.size() <= MOST_BLOCKS) {
            offer(best, Blocks.of(contrast, own));
        }
        if (Counts.sets(contrast, survivors) * STEPS_A_SET <= work) {
            blocks.addAll(counts.every(survivors, CHILDREN));
        }
        long until = contrast.spent() + work;
        for (int climb = 0; climb < 2 * BEAM && contrast.spent() < until; climb++) {
            blocks.add(counts.climb(start(climb)));
        }
        blocks.forEach(block -> offer(best, Blocks.of(contrast, List.of(block))));
        return best.items();
    }

    /** The number of sets of literals that {@link #everyCount} would try. */
    public double sets() {
        return Counts.sets(contrast, contrast.axes());
    }

    /** The beam, with the best of all counts. A count modulo 3 shows nothing until nearly all its members are there. */
    public List<Blocks> everyCount(List<Blocks> beam) {
        Best<Blocks> best = new Best<>(BEAM);
        beam.forEach(blocks -> offer(best, blocks));
        new Counts(contrast, mixed(List.of()))
                .every(contrast.axes(), CHILDREN)
                .forEach(block -> offer(best, Blocks.of(contrast, List.of(block))));
        return best.items();
    }

    /** The beam after the best of it that have not been extended yet have each taken one more block. */
    public List<Blocks> next(List<Blocks> beam) {
        Best<Blocks> best = new Best<>(BEAM);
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
        List<Cell> cells = mixed(from.blocks());
        if (cells.isEmpty() || from.blocks().size() == MOST_BLOCKS) {
            return List.of(from);
        }
        List<Formula> blocks = new ArrayList<>(parities.best(cells, CHILDREN));
        Counts counts = new Counts(contrast, cells);
        List<Variable> unread = new ArrayList<>(contrast.axes());
        unread.removeAll(contrast.axes(from.atoms()));
        if (Counts.sets(contrast, unread) * STEPS_A_SET * cells.size() <= work / 4.0) {
            blocks.addAll(counts.every(unread, CHILDREN));
        }
        long until = contrast.spent() + work / 8;
        for (int climb = 0; climb < CLIMBS && contrast.spent() < until; climb++) {
            blocks.add(counts.climb(drawn(1 + climb)));
        }
        Best<Blocks> best = new Best<>(CHILDREN);
        blocks.forEach(block -> offer(best, with(from.blocks(), block)));
        return best.items();
    }

    /** Drops or replaces one block at a time, while assurance rises. */
    private Blocks restated(Blocks start) {
        Blocks now = start;
        for (int block = 0, idle = 0; idle < now.blocks().size() && now.blocks().size() > 1; block++, idle++) {
            Formula old = now.blocks().get(block % now.blocks().size());
            List<Formula> others = now.without(block % now.blocks().size());
            List<Cell> cells = mixed(others);
            List<Blocks> trials = new ArrayList<>(List.of(Blocks.of(contrast, others)));
            if (!cells.isEmpty()) {
                List<Formula> members = old.kind() == Formula.Kind.ATOM ? List.of(old) : old.parts();
                if (members.size() <= Counts.MOST_MEMBERS) {
                    trials.add(with(others, new Counts(contrast, cells).climb(members)));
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
    private List<Cell> mixed(List<Formula> blocks) {
        return Cell.all(contrast.sample(), blocks).stream()
                .filter(Cell::mixed)
                .sorted(Comparator.comparingInt(cell -> -Math.min(cell.yeses(), cell.noes())))
                .limit(MOST_CELLS)
                .toList();
    }

    private Blocks with(List<Formula> blocks, Formula block) {
        return Blocks.of(
                contrast, Stream.concat(blocks.stream(), Stream.of(block)).toList());
    }

    private static void offer(Best<Blocks> best, Blocks blocks) {
        best.offer(blocks.assurance(), blocks.key(), blocks);
    }
}
