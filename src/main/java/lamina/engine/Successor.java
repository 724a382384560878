package lamina.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.assurance.Study;
import lamina.engine.compile.RuleIndex;
import lamina.model.Effect;
import lamina.model.Firing;
import lamina.model.InputColumn;
import lamina.model.Model;
import lamina.model.Provenance;
import lamina.model.RulePlace;
import lamina.model.RuleRecord;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.Utility;
import lamina.model.Version;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.TextColumn;

/**
 * Assembles a model that follows an earlier one.
 *
 * @param index of the rules that any added features came from
 */
record Successor(Model earlier, RuleIndex index, Study study, Examples examples) {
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
                .forEach(effect -> named.add(new Effect(
                        ranked ? "f" + (named.size() + 1) : effect.name(),
                        effect.feature(),
                        effect.utilities(),
                        effect.origin(),
                        effect.share() / total,
                        effect.tentative())));
        Provenance was = earlier.provenance();
        RuleRecord rules = was.rules();
        Set<RulePlace> fired = effects.stream()
                .flatMap(effect -> effect.origin().lineage().stream())
                .map(Firing::rule)
                .collect(Collectors.toSet());
        rules.texts().forEach(text -> fired.remove(text.rule()));
        List<RuleRecord.Text> texts = Stream.concat(
                        rules.texts().stream(),
                        index.entries().stream().map(RuleIndex.Entry::text).filter(text -> fired.contains(text.rule())))
                .toList();
        Provenance provenance = new Provenance(
                Version.current(),
                examples.sha256(),
                rows,
                was.settings(),
                null,
                new RuleRecord(rules.files(), texts, rules.outcomes(), rules.hardKnowledge(), rules.refusals()));
        return new Model(target, inputs(named), base, named, provenance, earlier.reading());
    }

    /** The columns that are read or placed, each with the texts that either the earlier rows or these hold. */
    private List<InputColumn> inputs(List<Effect> effects) {
        Set<String> read = effects.stream()
                .flatMap(effect -> effect.feature().columns().stream())
                .collect(Collectors.toSet());
        Map<String, InputColumn> known = new HashMap<>();
        earlier.inputs().forEach(input -> known.put(input.name(), input));
        List<InputColumn> inputs = new ArrayList<>();
        for (Column column : examples.inputs().columns()) {
            String name = column.name();
            InputColumn input = known.getOrDefault(
                    name,
                    new InputColumn(
                            name,
                            column instanceof TextColumn ? InputColumn.Type.TEXT : InputColumn.Type.NUMBER,
                            List.of(),
                            null));
            if (read.contains(name) || input.place() != null) {
                List<String> seen = read.contains(name)
                        ? study.variables().of(new Term.Input(name)).scale().texts()
                        : List.of();
                inputs.add(new InputColumn(
                        name,
                        input.type(),
                        Stream.concat(input.values().stream(), seen.stream())
                                .distinct()
                                .toList(),
                        input.place()));
            }
        }
        return inputs;
    }
}
