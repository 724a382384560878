package lamina.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.engine.compile.RuleIndex;
import lamina.fit.Study;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.Utility;
import lamina.model.provenance.Coverage;
import lamina.model.provenance.Firing;
import lamina.model.provenance.Provenance;
import lamina.model.provenance.RulePlace;
import lamina.model.provenance.RuleRecord;
import lamina.model.provenance.Version;
import lamina.table.Examples;

/**
 * Assembles a model that follows an earlier one.
 *
 * @param search the one that any added features came from
 */
record Successor(Model earlier, Search search, Study study, Examples examples) {
    /**
     * The earlier estimate of accuracy does not carry over.
     *
     * @param ranked whether to sort and name the effects by their shares; else they keep their order and names
     */
    Model with(Target target, Utility base, List<Effect> effects, boolean ranked, long rows) {
        double total = effects.stream().mapToDouble(Effect::share).sum() + Double.MIN_NORMAL;
        List<Effect> named = new ArrayList<>();
        effects.stream()
                .sorted(Comparator.comparingDouble(effect -> ranked ? -effect.share() : 0))
                .forEach(effect -> named.add(
                        effect.ranked(ranked ? "f" + (named.size() + 1) : effect.name(), effect.share() / total)));
        Provenance was = earlier.provenance();
        RuleRecord rules = was.rules();
        Set<RulePlace> fired = effects.stream()
                .flatMap(effect -> effect.origin().lineage().stream())
                .map(Firing::rule)
                .collect(Collectors.toSet());
        rules.texts().forEach(text -> fired.remove(text.rule()));
        List<RuleRecord.Text> texts = Stream.concat(
                        rules.texts().stream(),
                        search.rules().index().entries().stream()
                                .map(RuleIndex.Entry::text)
                                .filter(text -> fired.contains(text.rule())))
                .toList();
        Provenance provenance = new Provenance(
                Version.current(),
                examples.sha256(),
                rows,
                was.settings(),
                null,
                new RuleRecord(
                        rules.files(),
                        texts,
                        rules.complete(),
                        rules.outcomes(),
                        rules.hardKnowledge(),
                        rules.refusals(),
                        rules.knowledge(),
                        rules.groups()),
                Stream.concat(was.columns().stream(), examples.inputs().names().stream())
                        .distinct()
                        .toList(),
                coverage(rows),
                was.unfinished(),
                ModelBuilder.mistyped(search.session()),
                null);
        return new Model(
                target,
                new TrainingInputs(examples, study, search.knowledge()).after(earlier.inputs(), was.coverage(), named),
                base,
                named,
                provenance,
                earlier.reading());
    }

    private Map<String, Coverage> coverage(long rows) {
        Map<String, Coverage> coverage =
                new TreeMap<>(rows > examples.total() ? earlier.provenance().coverage() : Map.of());
        TrainingInputs.coverage(examples, study)
                .forEach((column, later) -> coverage.merge(
                        column, later, (before, same) -> before.with(later, examples.total() / (double) rows)));
        return coverage;
    }
}
