package lamina.knowledge;

import lamina.model.Wording;

/** A primitive that shows something alone. */
public record Active(PrimitivePattern pattern) implements Described, Transient {
    @Override
    public String describe() {
        return "active primitive " + Wording.of(pattern.specifier());
    }
}
