package lamina.select;

import lamina.model.Term;
import lamina.model.wording.Wording;

/** A value of an accepted feature that later rounds read as a column. */
public record LayerColumn(Term term) implements Described {
    @Override
    public String describe() {
        return "column of the next layer: " + Wording.of(term);
    }
}
