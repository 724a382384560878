package lamina.update;

import java.util.Set;
import lamina.fit.Study;
import lamina.model.Model;
import lamina.select.Described;
import lamina.select.Evaluation;
import lamina.table.Names;

/**
 * A model of what an earlier one left unexplained in new rows.
 *
 * @param confined whether it has been made to add nothing to rows that are unlike them
 */
public record Additions(Model model, boolean confined) implements Described {
    /** The input columns that it reads. */
    public Set<String> columns() {
        return model.columns();
    }

    /** Its base becomes a feature if there are others, or if it pays for itself. */
    public Additions within(Shift shift, Evaluation evaluation) {
        Study study = evaluation.study();
        double assurance =
                shift.bias() * shift.bias() / 2 - 2 * study.settings().number("feature-cost");
        return new Additions(shift.scope(columns()).confining(model, assurance, study.guidance()), true);
    }

    @Override
    public String describe() {
        return Names.count(model.effects().size(), "feature") + " of the new rows"
                + (confined ? ", confined to rows like them" : "");
    }
}
