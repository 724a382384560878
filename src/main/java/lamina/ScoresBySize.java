package lamina;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import lamina.model.Model;
import lamina.model.provenance.SizeScore;
import lamina.simplify.Ladder;
import lamina.table.Examples;

/** Gathers the held-out score against the number of features, from shorter versions of the models behind the estimate. */
final class ScoresBySize {
    private final Validation folds;
    private final int features;
    private final Map<Integer, List<Validation.Scored>> scored = new TreeMap<>();

    ScoresBySize(Model model, Validation folds) {
        this.folds = folds;
        features = model.withoutCorrections().effects().size();
        if (features > 1) {
            Ladder.sizes(features).forEach(size -> scored.put(size, new ArrayList<>()));
            scored.put(features, new ArrayList<>());
        }
    }

    /** Adds a model that was learned without these rows, with its shorter versions, longest first. At full length it counts whole. */
    void add(Model other, List<Model> shorter, Examples held) {
        Model whole = other.withoutCorrections();
        List<Model> all = Stream.concat(Stream.of(whole), shorter.stream()).toList();
        int fewest = all.get(all.size() - 1).effects().size();
        scored.keySet().removeIf(size -> size < Math.min(fewest, features));
        scored.forEach((size, rows) -> rows.addAll(folds.score(
                held,
                all.stream()
                        .filter(model -> size == features || model.effects().size() <= size)
                        .findFirst()
                        .orElseThrow())));
    }

    /** The sizes that every search could be cut to. Nothing for a model of one feature. */
    List<SizeScore> summary() {
        return scored.entrySet().stream()
                .flatMap(size -> Stream.ofNullable(folds.estimate(size.getValue()))
                        .map(estimate -> new SizeScore(size.getKey(), estimate.score(), estimate.error())))
                .toList();
    }
}
