package lamina.hfc;

import java.util.ArrayList;
import java.util.List;
import lamina.logic.BitWords;
import lamina.logic.Contrast;
import lamina.logic.ContrastSample;
import lamina.logic.Formula;
import lamina.logic.TopScores;

/**
 * Finds a few selectors, each an atom or the parity of two, with the best literal in each of their cells. A true selector
 * makes literals agree better with the sides within its cells, so a beam of sets grows by one selector at a time.
 */
final class SelectorSearch {
    private static final int KEPT = 3;
    private static final int WIDEST_BEAM = 24;
    /** The chi-square that a literal must pass in a cell to count. Most that agree by chance stay below it. */
    private static final double CHANCE = 2;
    /** The fewest rows that a cell must have on average for a literal to be picked in it. */
    private static final int LEAST_ROWS = 16;
    /** The first selector may take this share of the work. */
    private static final double FIRST_SHARE = 0.25;

    private final Contrast contrast;
    private final ContrastSample sample;
    private final long work;
    private final List<Formula> atoms;
    /** For each atom, the rows where it is not as the side is. */
    private final long[][] wrong;

    private final TopScores<List<Formula>> best = new TopScores<>(KEPT);

    SelectorSearch(Contrast contrast, long work) {
        this.contrast = contrast;
        this.sample = contrast.sample();
        this.work = work;
        atoms = contrast.widerAtoms((int) Math.max(2, Math.sqrt(FIRST_SHARE * work / steps())));
        wrong = new long[atoms.size()][sample.words()];
        for (int atom = 0; atom < wrong.length; atom++) {
            for (int word = 0; word < sample.words(); word++) {
                wrong[atom][word] = atoms.get(atom).rows()[word] ^ sample.yes()[word];
            }
        }
    }

    /** Of judging one literal in one pair of cells. */
    private int steps() {
        return 4 + sample.words();
    }

    List<Formula> best() {
        List<Formula> options = new ArrayList<>(atoms);
        boolean pairs = Math.pow(atoms.size(), 3) / 2 * steps() <= FIRST_SHARE * work;
        for (int one = 0; pairs && one < atoms.size(); one++) {
            for (int other = 0; other < one; other++) {
                options.add(Formula.parity(atoms.get(one), atoms.get(other)));
            }
        }
        List<List<Formula>> beam = List.of(List.of());
        double before = Double.NEGATIVE_INFINITY;
        for (int count = 1; sample.size() >> count >= LEAST_ROWS && count <= atoms.size() / 2; count++) {
            TopScores<List<Formula>> longer = new TopScores<>(WIDEST_BEAM);
            long until = contrast.spent() + work / 2;
            for (int i = 0; i < beam.size() && contrast.spent() < until; i++) {
                extend(beam.get(i), options, longer);
            }
            beam = longer.items();
            double top = best.items().isEmpty() ? before : score(best.items().get(0));
            if (count > 2 && top <= before) {
                break;
            }
            before = top;
        }
        return best.items().stream().map(selectors -> nest(selectors, all())).toList();
    }

    private long[] all() {
        return BitWords.not(BitWords.and(BitWords.not(sample.yes()), BitWords.not(sample.no())));
    }

    private List<long[]> cells(List<Formula> selectors) {
        List<long[]> cells = List.of(all());
        for (Formula selector : selectors) {
            List<long[]> finer = new ArrayList<>();
            for (long[] cell : cells) {
                finer.add(BitWords.and(cell, selector.rows()));
                finer.add(BitWords.and(cell, BitWords.not(selector.rows())));
            }
            cells = finer;
        }
        return cells;
    }

    private void extend(List<Formula> selectors, List<Formula> options, TopScores<List<Formula>> longer) {
        double[] agreement = new double[options.size()];
        int[] errors = new int[options.size()];
        int[] whole = new int[wrong.length];
        for (long[] cell : cells(selectors)) {
            for (int atom = 0; atom < whole.length; atom++) {
                whole[atom] = BitWords.count(cell, wrong[atom]);
            }
            int size = BitWords.count(cell, cell);
            for (int option = 0; option < options.size(); option++) {
                long[] half = BitWords.and(cell, options.get(option).rows());
                int in = BitWords.count(half, half);
                int out = size - in;
                double inShare = 1.0 / Math.max(1, in);
                double outShare = 1.0 / Math.max(1, out);
                int inLead = 0;
                int outLead = 0;
                for (int atom = 0; atom < whole.length; atom++) {
                    int misses = BitWords.count(half, wrong[atom]);
                    int inside = Math.abs(in - 2 * misses);
                    int outside = Math.abs(out - 2 * (whole[atom] - misses));
                    double one = inShare * inside * inside - CHANCE;
                    double other = outShare * outside * outside - CHANCE;
                    agreement[option] += (one > 0 ? one : 0) + (other > 0 ? other : 0);
                    inLead = inside > inLead ? inside : inLead;
                    outLead = outside > outLead ? outside : outLead;
                }
                errors[option] += (size - inLead - outLead) / 2;
            }
            contrast.spend((long) options.size() * whole.length * steps());
        }
        for (int option = 0; option < options.size(); option++) {
            if (!selectors.contains(options.get(option))) {
                List<Formula> more = new ArrayList<>(selectors);
                more.add(options.get(option));
                long key = 0;
                for (Formula selector : more) {
                    key += selector.shape();
                }
                longer.offer(agreement[option] - options.get(option).cost(), key, more);
                best.offer(score(more, errors[option]), key, more);
            }
        }
    }

    private double score(List<Formula> selectors) {
        int errors = 0;
        for (long[] cell : cells(selectors)) {
            errors += literal(cell).errors();
        }
        return score(selectors, errors);
    }

    private double score(List<Formula> selectors, int errors) {
        double cost = (1 << selectors.size()) * atoms.get(0).cost();
        for (Formula selector : selectors) {
            cost += selector.cost();
        }
        return -sample.entropy(errors, sample.size() - errors) - cost;
    }

    private record Pick(Formula atom, boolean negated, int errors) {}

    /** A selector can be picked too: it is constant in the cell. */
    private Pick literal(long[] cell) {
        int size = BitWords.count(cell, cell);
        Pick pick = new Pick(atoms.get(0), false, Integer.MAX_VALUE);
        for (int atom = 0; atom < wrong.length; atom++) {
            int misses = BitWords.count(cell, wrong[atom]);
            int errors = Math.min(misses, size - misses);
            if (errors < pick.errors()) {
                pick = new Pick(atoms.get(atom), errors < misses, errors);
            }
        }
        return pick;
    }

    private Formula nest(List<Formula> selectors, long[] cell) {
        if (selectors.isEmpty()) {
            Pick pick = literal(cell);
            return pick.negated() ? pick.atom().not() : pick.atom();
        }
        Formula selector = selectors.get(0);
        List<Formula> rest = selectors.subList(1, selectors.size());
        return Formula.choice(
                selector,
                nest(rest, BitWords.and(cell, selector.rows())),
                nest(rest, BitWords.and(cell, BitWords.not(selector.rows()))));
    }
}
