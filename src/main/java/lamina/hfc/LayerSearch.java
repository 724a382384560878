package lamina.hfc;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import lamina.logic.BitWords;
import lamina.logic.Contrast;
import lamina.logic.ContrastSample;
import lamina.logic.Formula;
import lamina.logic.FormulaCost;
import lamina.logic.SampleCell;
import lamina.logic.TopScores;

/** HFC's batches: the specialisations of a layer, the combinations of all layers, and their repair. */
public final class LayerSearch {
    private static final int BEAM = 12;
    private static final int MOST_COMBINED = 60;
    private static final int MOST_REPAIRED = 4;
    private static final long LEAST_REPAIR = 2_000_000;

    private final Contrast contrast;
    private final long work;

    /** Each layer takes about this much work. */
    public LayerSearch(Contrast contrast, long work) {
        this.contrast = contrast;
        this.work = work;
    }

    long work() {
        return work;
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
        return new SelectorSearch(contrast, work).best();
    }

    /** Ever longer "or"s of conjunctions that each cover some rows of one side. */
    public List<Formula> covered() {
        return new CoverSearch(contrast).covers(work / 8);
    }

    /** The best of the drafts, and what repair makes of the very best, with parts from the layer below. */
    public List<Formula> next(List<Formula> below, List<Formula> drafts) {
        List<Formula> all = new ArrayList<>(drafts);
        List<Formula> starts = new ArrayList<>(below.subList(0, 1));
        starts.addAll(contrast.best(drafts, MOST_REPAIRED - 1));
        int count = (int) Math.max(1, Math.min(starts.size(), work / LEAST_REPAIR));
        Annealing repair = new Annealing(contrast, parts(below));
        for (Formula start : count == 1 ? contrast.best(starts, 1) : starts.subList(0, count)) {
            all.add(repair.of(start, work / count));
        }
        return contrast.best(all, BEAM);
    }

    private static List<Formula> parts(List<Formula> formulas) {
        TopScores<Formula> parts = new TopScores<>(BEAM);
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
        ContrastSample sample = contrast.sample();
        SampleCell all = SampleCell.of(sample.yes(), sample.no());
        TopScores<Formula> best = new TopScores<>(BEAM);
        for (Formula plain : ones) {
            for (Formula one : List.of(plain, plain.not())) {
                SampleCell in = all.within(one.rows());
                for (Formula other : others) {
                    int yeses = BitWords.count(in.yes(), other.rows());
                    int noes = BitWords.count(in.no(), other.rows());
                    double bar = best.bar() + plain.cost() + Math.min(other.cost(), FormulaCost.REUSE);
                    if (sample.gain(yeses, noes) > bar) {
                        offer(best, Formula.and(one, other));
                    }
                    if (sample.gain(in.yeses() - yeses, in.noes() - noes) > bar) {
                        offer(best, Formula.and(one, other.not()));
                    }
                    if (withParity
                            && sample.gain(
                                            in.yeses() + BitWords.count(sample.yes(), other.rows()) - 2 * yeses,
                                            in.noes() + BitWords.count(sample.no(), other.rows()) - 2 * noes)
                                    > bar) {
                        offer(best, Formula.parity(one, other));
                    }
                }
            }
        }
        return best.items();
    }

    private void offer(TopScores<Formula> best, Formula formula) {
        best.offer(contrast.assurance(formula), formula.shape(), formula);
    }
}
