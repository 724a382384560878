package lamina.hfc;

import java.util.ArrayList;
import java.util.List;
import lamina.logic.BitWords;
import lamina.logic.Contrast;
import lamina.logic.Formula;
import lamina.logic.SampleCell;
import lamina.logic.TopScores;

/** Covers each side with nearly pure conjunctions, one after another. Their "or" may pay though few of them do alone. */
final class CoverSearch {
    private static final int BEAM = 12;
    /** A row of the other side takes back this many rows that a conjunction covers. */
    private static final double IMPURITY = 3;
    /** Each of its tests takes back this much of a row. */
    private static final double LENGTH = 0.9;

    private final Contrast contrast;

    CoverSearch(Contrast contrast) {
        this.contrast = contrast;
    }

    /** For each side, the "or" of its first conjunction, of its first two, and so on, within this much work. */
    List<Formula> covers(long work) {
        List<Formula> covers = new ArrayList<>();
        long[] yes = contrast.sample().yes();
        long[] no = contrast.sample().no();
        for (SampleCell sides : List.of(SampleCell.of(yes, no), SampleCell.of(no, yes))) {
            long until = contrast.spent() + work / 2;
            SampleCell left = sides;
            Formula cover = null;
            for (List<Formula> term = best(left); !term.isEmpty() && contrast.spent() < until; term = best(left)) {
                cover = cover == null ? term.get(0) : Formula.or(cover, term.get(0));
                covers.add(cover);
                left = SampleCell.of(BitWords.and(left.yes(), BitWords.not(cover.rows())), left.no());
            }
        }
        return covers;
    }

    /** The conjunction that covers most of the first side; nothing if none is worth its tests. */
    private List<Formula> best(SampleCell left) {
        TopScores<Formula> best = new TopScores<>(1);
        List<Formula> beam = contrast.signedAtoms();
        for (int length = 1; !beam.isEmpty(); length++) {
            TopScores<Formula> longer = new TopScores<>(BEAM);
            for (Formula term : beam) {
                SampleCell in = left.within(term.rows());
                double worth = in.yeses() - IMPURITY * in.noes() - LENGTH * length;
                best.offer(worth > 0 ? worth : Double.NEGATIVE_INFINITY, 0, term);
                if (in.noes() > 0 && in.yeses() - LENGTH * (length + 1) > Math.max(0, best.bar())) {
                    narrow(term, in, longer);
                }
            }
            beam = longer.items();
        }
        return best.items();
    }

    private void narrow(Formula term, SampleCell in, TopScores<Formula> longer) {
        for (Formula test : contrast.signedAtoms()) {
            int own = BitWords.count(in.yes(), test.rows());
            int others = BitWords.count(in.no(), test.rows());
            if (others < in.noes() && own - others > longer.bar()) {
                Formula narrower = Formula.and(term, test);
                longer.offer(own - others, narrower.shape(), narrower);
            }
        }
        contrast.spend(contrast.signedAtoms().size() * (4L + 2L * in.yes().length));
    }
}
