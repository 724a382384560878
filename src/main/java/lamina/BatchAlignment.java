package lamina;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.fit.sums.Vectors;
import lamina.model.InputColumn;
import lamina.model.Model;
import lamina.model.provenance.RuleRecord;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.NumberColumn;
import lamina.table.Table;
import lamina.table.TextColumn;
import org.apache.commons.lang3.StringUtils;

/** Lays a batch of rows out as a model's training rows were: the same names, the same order, the same classes. */
record BatchAlignment(Model model) {
    Examples of(Examples given) {
        Map<String, String> names = names(given.inputs().names());
        List<Column> columns = new ArrayList<>(given.inputs().columns().stream()
                .map(column -> column.named(names.getOrDefault(column.name(), column.name())))
                .toList());
        Map<String, String> setAside = new LinkedHashMap<>();
        given.setAside().forEach((name, reason) -> setAside.put(names.getOrDefault(name, name), reason));
        Set<String> absent = known();
        columns.forEach(column -> absent.remove(column.name()));
        if (!absent.isEmpty() && model.provenance().rules().files().stream().anyMatch(RuleRecord.File::expert)) {
            // A new column may be an absent one under another name, which the expert's rules would not know.
            Set<String> known = known();
            columns.stream()
                    .map(Column::name)
                    .filter(name -> !known.contains(name))
                    .forEach(name ->
                            setAside.putIfAbsent(name, "new, while a column that the rules may name is absent"));
            refused()
                    .filter(absent::contains)
                    .filter(name -> !model.columns().contains(name))
                    .distinct()
                    .forEach(name -> {
                        columns.add(new NumberColumn(name, Vectors.repeat(new double[] {Double.NaN}, given.rows())));
                        setAside.put(name, "empty");
                    });
        }
        return new Examples(
                inputs(new Table(columns, given.rows())),
                target(given.target()),
                given.weights(),
                given.counts(),
                given.groups(),
                given.time(),
                setAside,
                true);
    }

    /** The columns of the training rows, as far as the model tells of them. */
    private Set<String> known() {
        return Stream.of(
                        model.provenance().columns().stream(),
                        model.inputs().stream().map(InputColumn::name),
                        refused())
                .flatMap(names -> names)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private Stream<String> refused() {
        return model.provenance().rules().refusals().stream()
                .filter(refusal -> !refusal.dropped())
                .flatMap(refusal -> refusal.columns().stream());
    }

    /** For each name that differs from a training column's only in its case, spaces and punctuation, that column's. */
    private Map<String, String> names(List<String> given) {
        Set<String> known = known();
        Map<String, List<String>> absent = known.stream()
                .filter(Predicate.not(Set.copyOf(given)::contains))
                .collect(Collectors.groupingBy(BatchAlignment::letters));
        Map<String, String> names = new HashMap<>();
        given.stream()
                .filter(name -> !known.contains(name) && !model.reading().isLookalike(name))
                .collect(Collectors.groupingBy(BatchAlignment::letters))
                .forEach((letters, alike) -> {
                    List<String> same = absent.getOrDefault(letters, List.of());
                    if (alike.size() == 1 && same.size() == 1) {
                        names.put(alike.get(0), same.get(0));
                    }
                });
        return names;
    }

    private static String letters(String name) {
        return StringUtils.stripAccents(name).toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
    }

    /** A layout counts columns in file order, so those on it go back into the order that the model knows. */
    private Table inputs(Table given) {
        Set<String> absent = model.columns();
        List<String> placed = model.inputs().stream()
                .filter(input -> input.place() != null)
                .map(InputColumn::name)
                .toList();
        absent.addAll(placed);
        given.names().forEach(absent::remove);
        if (!absent.isEmpty()) {
            throw new InputException("the model needs " + Names.list(absent)
                    + ", but the new rows have no such input. Add it, or rename one.");
        }
        Iterator<String> next = placed.iterator();
        return new Table(
                given.names().stream()
                        .map(name -> given.column(placed.contains(name) ? next.next() : name))
                        .toList(),
                given.rows());
    }

    /** The target, with its classes numbered as the model's are. */
    private Column target(Column given) {
        List<String> classes = model.target().classes();
        if (given instanceof TextColumn == model.target().numeric() || given.size() == 0) {
            throw new InputException("the model predicts " + (classes.isEmpty() ? "numbers" : "classes")
                    + ", and the new rows have none in " + Names.quote(given.name()) + ".");
        }
        if (!(given instanceof TextColumn labels)) {
            return given;
        }
        for (String label : labels.values()) {
            if (!classes.contains(label)) {
                throw new InputException(
                        "the new rows have the class " + Names.quote(label) + ", and the model knows only "
                                + Names.list(classes) + ". Correct it, or learn anew from rows of every class.");
            }
        }
        return new TextColumn(
                given.name(),
                classes,
                Arrays.stream(labels.codes())
                        .map(code -> classes.indexOf(labels.values().get(code)))
                        .toArray());
    }
}
