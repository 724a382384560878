package lamina.pls0.overlay;

import lamina.model.wording.Wording;
import lamina.pls0.Superposition;
import lamina.select.Described;
import lamina.select.Transient;

/** A descriptor in which one value fills every axis, and which has no place yet. */
public record Run(Superposition superposition) implements Described, Transient {
    @Override
    public String describe() {
        return "a run of one value, such as " + Wording.of(superposition.feature());
    }
}
