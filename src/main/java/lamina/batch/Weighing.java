package lamina.batch;

import lamina.model.Feature;
import lamina.select.Described;
import lamina.table.Names;

/**
 * What all rows say of one feature.
 *
 * @param assurance what the model would lose without it, less its costs, in nats
 */
public record Weighing(BatchFeature of, boolean correction, double assurance, long rows) implements Described {
    public Feature feature() {
        return of.feature();
    }

    @Override
    public String describe() {
        return "weighed on all " + Names.count(rows, "row") + ": " + Described.assurance(assurance);
    }
}
