package lamina.assurance.logic;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** HFC's batches: the specialisations of a layer, the combinations of all layers, and their repair. */
public final class Layers {
    private static final int BEAM = 12;
    private static final int MOST_COMBINED = 60;
    private static final int MOST_REPAIRED = 4;
    private static final long LEAST_REPAIR = 2_000_000;

    private final Contrast contrast;
    private final long work;

    /** Each layer takes about this much work. */
    public Layers(Contrast contrast, long work) {
        this.contrast = contrast;
        this.work = work;
    }

    /** The best of the atoms and of some formulas that are known already. */
    public List<Formula> first(List<Formula> known) {
        return contrast.best(
                Stream.concat(known.stream(), contrast.atoms().stream()).toList(), BEAM);
    }

    /** The best ways to narrow a feature, or its complement, by one literal. */
    public List<Formula> specialised(List<Formula> below) {
        return paired(below, contrast.atoms(), false);
    }

    /** The best "and", "or" and parity of any two features. */
    public List<Formula> combined(List<Formula> earlier) {
        List<Formula> some = earlier.subList(0, Math.min(MOST_COMBINED, earlier.size()));
        return paired(some, some, true);
    }

    /** The best formulas in which a few selectors choose among literals. */
    public List<Formula> chosen() {
        return new Choices(contrast, work).best();
    }

    /** The best of the drafts, and what repair makes of the very best, with parts from the layer below. */
    public List<Formula> next(List<Formula> below, List<Formula> drafts) {
        List<Formula> all = new ArrayList<>(drafts);
        List<Formula> starts = new ArrayList<>(below.subList(0, 1));
        starts.addAll(contrast.best(drafts, MOST_REPAIRED - 1));
        int count = (int) Math.max(1, Math.min(starts.size(), work / LEAST_REPAIR));
        Repair repair = new Repair(contrast, parts(below));
        for (Formula start : count == 1 ? contrast.best(starts, 1) : starts.subList(0, count)) {
            all.add(repair.of(start, work / count));
        }
        return contrast.best(all, BEAM);
    }

    private static List<Formula> parts(List<Formula> formulas) {
        Best<Formula> parts = new Best<>(BEAM);
        for (int i = 0; i < formulas.size(); i++) {
            for (Formula part : formulas.get(i).parts()) {
                if (!part.parts().isEmpty()) {
                    parts.offer(-i, part.shape(), part);
                }
            }
        }
        return parts.items();
    }

    /** Scores each pair from its four cells, and builds only the best. */
    private List<Formula> paired(List<Formula> ones, List<Formula> others, boolean withParity) {
        Sample sample = contrast.sample();
        Cell all = Cell.of(sample.yes(), sample.no());
        Best<Formula> best = new Best<>(BEAM);
        for (Formula plain : ones) {
            for (Formula one : List.of(plain, plain.not())) {
                Cell in = all.within(one.rows());
                for (Formula other : others) {
                    int yeses = Words.count(in.yes(), other.rows());
                    int noes = Words.count(in.no(), other.rows());
                    double bar = best.bar() + plain.cost() + Math.min(other.cost(), Price.REUSE);
                    if (sample.gain(yeses, noes) > bar) {
                        offer(best, Formula.and(one, other));
                    }
                    if (sample.gain(in.yeses() - yeses, in.noes() - noes) > bar) {
                        offer(best, Formula.and(one, other.not()));
                    }
                    if (withParity
                            && sample.gain(
                                            in.yeses() + Words.count(sample.yes(), other.rows()) - 2 * yeses,
                                            in.noes() + Words.count(sample.no(), other.rows()) - 2 * noes)
                                    > bar) {
                        offer(best, Formula.parity(one, other));
                    }
                }
            }
        }
        return best.items();
    }

    private void offer(Best<Formula> best, Formula formula) {
        best.offer(contrast.assurance(formula), formula.shape(), formula);
    }
}
