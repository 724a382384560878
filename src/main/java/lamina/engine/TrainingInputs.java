package lamina.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.expert.Invariant;
import lamina.expert.apply.ExpertKnowledge;
import lamina.fit.Study;
import lamina.model.Effect;
import lamina.model.InputColumn;
import lamina.model.Term;
import lamina.model.provenance.Coverage;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.SequenceColumn;
import lamina.table.Sequences;

/** What a model keeps of the columns that it was trained on. */
record TrainingInputs(Examples examples, Study study, ExpertKnowledge expertise) {
    /** The columns that are read or placed, each with what these rows and any earlier ones have shown of it. */
    List<InputColumn> after(List<InputColumn> earlier, Map<String, Coverage> covered, List<Effect> effects) {
        Set<String> read = effects.stream()
                .flatMap(effect -> effect.feature().columns().stream())
                .collect(Collectors.toSet());
        Map<String, InputColumn> known = earlier.stream().collect(Collectors.toMap(InputColumn::name, input -> input));
        List<InputColumn> inputs = new ArrayList<>();
        for (Column column : examples.inputs().columns()) {
            String name = column.name();
            InputColumn input = known.get(name);
            InputColumn.Place place = input == null ? study.layout().place(name) : input.place();
            if (read.contains(name) || place != null) {
                List<String> values = column instanceof SequenceColumn sequence
                        ? sequence.letters()
                        : read.contains(name)
                                ? expertise.texts(name, own -> study.variables()
                                        .of(new Term.Input(own))
                                        .scale()
                                        .texts())
                                : List.of();
                // The earlier rows' texts are no new values, though no feature read them then.
                List<String> all = Stream.concat(
                                values.stream(),
                                Stream.ofNullable(covered.get(name)).flatMap(own -> own.shares().keySet().stream()))
                        .toList();
                inputs.add(input == null ? InputColumn.of(column, all, place) : input.having(column, values));
            }
        }
        return bound(inputs);
    }

    /** A blank must mean the same in a column and in its image. */
    List<InputColumn> bound(List<InputColumn> inputs) {
        boolean bound = expertise.hard().stream().anyMatch(Invariant.class::isInstance)
                && !inputs.stream().allMatch(InputColumn::complete);
        return bound ? inputs.stream().map(InputColumn::withBlanks).toList() : inputs;
    }

    /** For each column that is off the layout and that a feature may read, in this batch or a later one. */
    static Map<String, Coverage> coverage(Examples examples, Study study) {
        Map<String, Coverage> coverage = new TreeMap<>();
        Set<String> places = Sequences.columns(examples.inputs());
        for (Column column : examples.inputs().columns()) {
            String name = column.name();
            if (examples.setAside().getOrDefault(name, "constant").equals("constant")
                    && !places.contains(name)
                    && study.layout().place(name) == null
                    && study.guidance().allows(Set.of(name))) {
                Coverage.of(column).ifPresent(own -> coverage.put(name, own));
            }
        }
        return coverage;
    }
}
