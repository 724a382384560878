package lamina.pls0.overlay;

import java.util.List;
import lamina.model.wording.Wording;
import lamina.pls0.Superposition;
import lamina.select.Described;
import lamina.select.Transient;

/**
 * A descriptor in which one value fills every axis, and which has no place yet.
 *
 * @param toBeat the assurance that the run one shorter reached; without limit if a longer run is tried anyway
 */
public record Run(Superposition superposition, double toBeat) implements Described, Transient {
    /** One of the first runs. */
    public Run(Superposition superposition) {
        this(
                superposition,
                superposition.descriptor().arity() < RunScreen.FIRST_LONGEST ? Double.POSITIVE_INFINITY : 0);
    }

    /** The same value on one more axis, which has to beat this assurance; nothing if the kind or max-arity has no room. */
    public List<Run> longer(double assurance) {
        return RunScreen.longer(superposition).stream()
                .map(longer -> new Run(longer, assurance))
                .toList();
    }

    @Override
    public String describe() {
        return "a run of one value, such as " + Wording.of(superposition.feature());
    }
}
