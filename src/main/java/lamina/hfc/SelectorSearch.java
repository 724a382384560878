package lamina.hfc;

import java.util.ArrayList;
import java.util.List;
import lamina.logic.BitWords;
import lamina.logic.Contrast;
import lamina.logic.ContrastSample;
import lamina.logic.Formula;
import lamina.logic.FormulaCost;
import lamina.logic.SampleCell;
import lamina.logic.TopScores;

/** Tries a few selectors, each an atom or the parity of two, with the best literal in each of their cells. */
final class SelectorSearch {
    private static final int MOST_SELECTORS = 3;
    private static final int KEPT = 3;

    private final Contrast contrast;
    private final ContrastSample sample;
    private final long work;
    private final TopScores<List<Formula>> best = new TopScores<>(KEPT);

    SelectorSearch(Contrast contrast, long work) {
        this.contrast = contrast;
        this.sample = contrast.sample();
        this.work = work;
    }

    List<Formula> best() {
        List<Formula> atoms = contrast.atoms();
        List<Formula> wider = new ArrayList<>(atoms);
        for (int one = 0; one < atoms.size(); one++) {
            for (int other = 0; other < one; other++) {
                wider.add(Formula.parity(atoms.get(one), atoms.get(other)));
            }
        }
        for (int count = 1; count <= MOST_SELECTORS; count++) {
            double sets = (double) work / (atoms.size() * (4L + 2L * sample.words()) * (1 << count));
            int affordable = (int) Math.pow(sets * Math.exp(FormulaCost.orders(count)), 1.0 / count);
            extend(
                    affordable >= wider.size() ? wider : atoms.subList(0, Math.min(affordable, atoms.size())),
                    List.of(),
                    count);
        }
        return best.items().stream()
                .map(selectors -> nest(selectors, SampleCell.of(sample.yes(), sample.no())))
                .toList();
    }

    private void extend(List<Formula> options, List<Formula> selectors, int count) {
        if (selectors.size() == count) {
            int errors = 0;
            for (SampleCell cell : SampleCell.all(sample, selectors)) {
                errors += literal(cell).errors();
            }
            double cost = selectors.stream().mapToDouble(Formula::cost).sum()
                    + (1 << count) * contrast.atoms().get(0).cost();
            best.offer(
                    -sample.size() * entropy(errors / (double) sample.size()) - cost,
                    selectors.stream().mapToLong(Formula::shape).sum(),
                    selectors);
            return;
        }
        for (int i = 0; i < options.size(); i++) {
            List<Formula> more = new ArrayList<>(selectors);
            more.add(options.get(i));
            extend(options.subList(0, i), more, count);
        }
    }

    private static double entropy(double share) {
        return share == 0 ? 0 : -share * Math.log(share) - (1 - share) * Math.log(1 - share);
    }

    private record Pick(Formula atom, boolean negated, int errors) {}

    /** A selector can be picked too: it is constant in the cell. */
    private Pick literal(SampleCell cell) {
        Pick pick = new Pick(contrast.atoms().get(0), false, Integer.MAX_VALUE);
        for (Formula atom : contrast.atoms()) {
            int wrong = BitWords.count(cell.no(), atom.rows()) + cell.yeses() - BitWords.count(cell.yes(), atom.rows());
            int errors = Math.min(wrong, cell.size() - wrong);
            if (errors < pick.errors()) {
                pick = new Pick(atom, errors < wrong, errors);
            }
        }
        return pick;
    }

    private Formula nest(List<Formula> selectors, SampleCell cell) {
        if (selectors.isEmpty()) {
            Pick pick = literal(cell);
            return pick.negated() ? pick.atom().not() : pick.atom();
        }
        Formula selector = selectors.get(0);
        List<Formula> rest = selectors.subList(1, selectors.size());
        return Formula.choice(
                selector,
                nest(rest, cell.within(selector.rows())),
                nest(rest, cell.within(BitWords.not(selector.rows()))));
    }
}
