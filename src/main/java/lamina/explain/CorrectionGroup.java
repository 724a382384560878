package lamina.explain;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.wording.Wording;
import lamina.table.Names;

/** A model's corrections, which are shown as one group after its features. */
public record CorrectionGroup(List<Effect> effects) {
    public static final String MEANING =
            "Corrections are small sets of regions, each fitted to what the features and the"
                    + " corrections before it leave. They are kept because together they predict held-out rows better."
                    + " One by itself says little.";

    public static CorrectionGroup of(Model model) {
        return new CorrectionGroup(
                model.effects().stream().filter(Effect::correction).toList());
    }

    /** The effects that are not corrections. */
    public static List<Effect> features(Model model) {
        return model.effects().stream().filter(effect -> !effect.correction()).toList();
    }

    boolean any() {
        return !effects.isEmpty();
    }

    /** Such as "40 small corrections (9% of the gain)". */
    public String words() {
        return any()
                ? Names.count(effects.size(), "small correction") + " ("
                        + RoundedNumbers.percent(
                                effects.stream().mapToDouble(Effect::share).sum()) + " of the gain)"
                : "none";
    }

    /** The columns that they read, the most often read first. */
    public List<String> columns() {
        Map<String, Integer> uses = new LinkedHashMap<>();
        effects.forEach(effect -> effect.feature().columns().forEach(column -> uses.merge(column, 1, Integer::sum)));
        return uses.entrySet().stream()
                .sorted(Comparator.comparingInt(use -> -use.getValue()))
                .map(use -> Wording.text(use.getKey()))
                .toList();
    }

    /** Whether these add to every row what the others do. */
    public boolean sameAs(CorrectionGroup others) {
        return effects.size() == others.effects.size()
                && IntStream.range(0, effects.size())
                        .allMatch(at -> effects.get(at)
                                        .feature()
                                        .equals(others.effects.get(at).feature())
                                && effects.get(at)
                                        .utilities()
                                        .equals(others.effects.get(at).utilities()));
    }
}
