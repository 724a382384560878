package lamina.model;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * An evaluation function: for each output, the base plus every effect's utilities summed over its members.
 *
 * @param inputs the columns that the effects read, and those on the layout, in file order
 * @param effects most important first
 */
public record Model(
        Target target, List<InputColumn> inputs, Utility base, List<Effect> effects, Provenance provenance) {
    /** The input columns that a prediction needs. */
    public Set<String> columns() {
        Set<String> columns = new LinkedHashSet<>();
        effects.forEach(effect -> columns.addAll(effect.feature().columns()));
        return columns;
    }

    /** How many numbers were fitted. */
    public int parameters() {
        return target.outputs()
                * (1
                        + effects.stream()
                                .mapToInt(effect -> effect.utilities().size())
                                .sum());
    }
}
