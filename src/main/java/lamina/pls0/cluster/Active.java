package lamina.pls0.cluster;

import lamina.model.wording.Wording;
import lamina.select.Described;
import lamina.select.Transient;

/** A primitive that shows something alone. */
public record Active(PrimitivePattern pattern) implements Described, Transient {
    @Override
    public String describe() {
        return "active primitive " + Wording.of(pattern.specifier());
    }
}
