package lamina.logic;

import java.util.ArrayList;
import java.util.List;

/** The rows of a sample that some formulas cannot tell apart, by side. */
public record SampleCell(long[] yes, long[] no, int yeses, int noes) {
    public static SampleCell of(long[] yes, long[] no) {
        return new SampleCell(yes, no, BitWords.count(yes, yes), BitWords.count(no, no));
    }

    /** The cells that hold rows. */
    public static List<SampleCell> all(ContrastSample sample, List<Formula> formulas) {
        List<SampleCell> cells = List.of(of(sample.yes(), sample.no()));
        for (Formula formula : formulas) {
            List<SampleCell> finer = new ArrayList<>();
            for (long[] side : List.of(formula.rows(), BitWords.not(formula.rows()))) {
                for (SampleCell cell : cells) {
                    SampleCell part = cell.within(side);
                    if (part.size() > 0) {
                        finer.add(part);
                    }
                }
            }
            cells = finer;
        }
        return cells;
    }

    public SampleCell within(long[] rows) {
        return of(BitWords.and(yes, rows), BitWords.and(no, rows));
    }

    public int size() {
        return yeses + noes;
    }

    public boolean mixed() {
        return yeses > 0 && noes > 0;
    }
}
