package lamina.model.wording;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import lamina.model.provenance.RuleRecord;

/** The expert's names for sets of columns and of values. A name is used only for the whole of its set. */
record GroupNames(List<RuleRecord.Group> groups) {
    static final GroupNames NONE = new GroupNames(List.of());

    Optional<String> ofColumns(Collection<String> columns) {
        return name(columns, RuleRecord.Group::columns);
    }

    Optional<String> ofValues(Collection<String> values) {
        return name(values, RuleRecord.Group::values);
    }

    private Optional<String> name(Collection<String> given, Function<RuleRecord.Group, List<String>> listed) {
        return groups.stream()
                .filter(group ->
                        given.size() > 1 && Set.copyOf(listed.apply(group)).equals(Set.copyOf(given)))
                .map(group -> Wording.text(group.name()))
                .findFirst();
    }
}
