package lamina.numeric;

import lamina.pls0.cluster.PrimitivePattern;
import lamina.select.Described;
import lamina.select.Transient;

/** A box whose thresholds on numbers may give way to one on a weighted sum. */
public record Slant(PrimitivePattern box) implements Described, Transient {
    @Override
    public String describe() {
        return box.describe();
    }
}
