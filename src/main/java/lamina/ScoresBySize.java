package lamina;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.provenance.SizeScore;
import lamina.simplify.Ladder;
import lamina.table.Examples;

/** Gathers the held-out score against the number of features, from shorter versions of the models behind the estimate. */
final class ScoresBySize {
    private final Validation folds;
    private final Target target;
    private final int features;
    private final Map<Integer, Tally> tallies = new TreeMap<>();

    /** One size's held-out rows. Only one of the two is filled, by whether a class is rare. */
    private record Tally(List<Validation.Scored> rows, ClassScores classes) {}

    ScoresBySize(Model model, Validation folds) {
        this.folds = folds;
        target = model.target();
        features = model.withoutCorrections().effects().size();
        if (features > 1) {
            Stream.concat(Ladder.sizes(features).stream(), Stream.of(features))
                    .forEach(
                            size -> tallies.put(size, new Tally(new ArrayList<>(), new ClassScores(target.classes()))));
        }
    }

    /** Adds a model that was learned without these rows, with its shorter versions, longest first. At full length it counts whole. */
    void add(Model other, List<Model> shorter, Examples held) {
        Model whole = other.withoutCorrections();
        List<Model> all = Stream.concat(Stream.of(whole), shorter.stream()).toList();
        int fewest = all.get(all.size() - 1).effects().size();
        tallies.keySet().removeIf(size -> size < Math.min(fewest, features));
        tallies.forEach((size, tally) -> {
            Model cut = all.stream()
                    .filter(model -> size == features || model.effects().size() <= size)
                    .findFirst()
                    .orElseThrow();
            if (target.rareClasses().isEmpty()) {
                tally.rows.addAll(folds.score(held, cut));
            } else {
                tally.classes.add(cut, held);
            }
        });
    }

    /** The sizes that every search could be cut to. Nothing for a model of one feature. */
    List<SizeScore> summary() {
        return tallies.entrySet().stream()
                .flatMap(size -> scored(size.getKey(), size.getValue()).stream())
                .toList();
    }

    private Optional<SizeScore> scored(int size, Tally tally) {
        return target.rareClasses().isEmpty()
                ? Optional.ofNullable(folds.estimate(tally.rows))
                        .map(own -> new SizeScore(size, target.numeric() ? "R2" : "accuracy", own.score(), own.error()))
                : Optional.ofNullable(tally.classes.separation(tally.classes))
                        .map(own -> new SizeScore(size, "AUC", own.auc(), own.error()));
    }
}
