package lamina.assurance.logic;

import java.util.ArrayList;
import java.util.List;

/** The rows of a sample that some formulas cannot tell apart, by side. */
record Cell(long[] yes, long[] no, int yeses, int noes) {
    static Cell of(long[] yes, long[] no) {
        return new Cell(yes, no, Words.count(yes, yes), Words.count(no, no));
    }

    /** The cells that hold rows. */
    static List<Cell> all(Sample sample, List<Formula> formulas) {
        List<Cell> cells = List.of(of(sample.yes(), sample.no()));
        for (Formula formula : formulas) {
            List<Cell> finer = new ArrayList<>();
            for (long[] side : List.of(formula.rows(), Words.not(formula.rows()))) {
                for (Cell cell : cells) {
                    Cell part = cell.within(side);
                    if (part.size() > 0) {
                        finer.add(part);
                    }
                }
            }
            cells = finer;
        }
        return cells;
    }

    Cell within(long[] rows) {
        return of(Words.and(yes, rows), Words.and(no, rows));
    }

    int size() {
        return yeses + noes;
    }

    boolean mixed() {
        return yeses > 0 && noes > 0;
    }
}
