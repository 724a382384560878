package lamina.knowledge;

import java.util.List;
import java.util.stream.Stream;
import lamina.assurance.Memory;
import lamina.assurance.Partition;
import lamina.assurance.Study;
import lamina.assurance.Survey;
import lamina.model.Effect;
import lamina.model.Model;
import org.jspecify.annotations.Nullable;

/**
 * An earlier model, as far as new rows have changed it.
 *
 * @param fixed whether only its numbers may change
 * @param steps the words for what has been done to it, such as "revised"
 */
public record Recollection(Model model, Memory memory, boolean fixed, List<String> steps) {
    /** Before the names of the features that the new rows add. */
    public static final String ADDED = "new ";

    public boolean has(String step) {
        return steps.contains(step);
    }

    /** Each feature with what the new rows say of it, before it has been fitted to them. */
    public List<Recalled> weighed() {
        return model.effects().stream()
                .map(effect -> new Recalled(effect, memory.support(effect.name())))
                .toList();
    }

    /** A feature that PLS1 made, open to change again. */
    public RegionSet regionSet(Recalled recalled, double most) {
        Study study = memory.unexplained();
        Effect effect = recalled.effect();
        Survey survey = new Survey(
                study, study.start(), effect.feature().members().get(0).axes());
        return new RegionSet(
                Partition.recalled(survey, effect.feature(), effect.utilities()), effect.name(), (int) most, 0);
    }

    public Recollection corrected() {
        return after("corrected", memory.corrected());
    }

    public Recollection retiring(Recalled recalled) {
        return after("retired", memory.without(recalled.effect().name()));
    }

    public Recollection adopting(RegionSet set) {
        return after(
                "adopted",
                memory.replacing(
                        set.recalled(),
                        set.partition().feature(),
                        set.partition().recalled()));
    }

    public Recollection revised() {
        return after("revised", memory.revised());
    }

    public Recollection joining(Additions additions) {
        return after("joined", memory.joining(additions.model(), ADDED));
    }

    private Recollection after(String step, Memory changed) {
        return new Recollection(
                model,
                changed,
                fixed,
                Stream.concat(steps.stream(), Stream.of(step)).toList());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Recollection that && memory.equals(that.memory);
    }

    /** A model is too large to hash at every step. */
    @Override
    public int hashCode() {
        return steps.hashCode();
    }
}
