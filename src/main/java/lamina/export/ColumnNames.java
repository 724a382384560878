package lamina.export;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.model.Model;
import lamina.model.Target;
import lamina.table.InputException;
import lamina.table.Names;

/** Keeps the names of columns apart on engines that ignore letter case or cut long names. */
final class ColumnNames {
    private ColumnNames() {}

    /**
     * The columns that an export gives: those that are kept, then those of {@code predict}. Classes whose columns would
     * have one name get their numbers too: {@code p1(b)} and {@code p2(B)}.
     *
     * @param key a name as the engine compares it
     */
    static List<String> result(Target target, List<String> keep, UnaryOperator<String> key) {
        Map<String, Long> uses = target.classes().stream()
                .collect(Collectors.groupingBy(label -> key.apply("p(" + label + ")"), Collectors.counting()));
        List<String> names = new ArrayList<>(keep);
        names.add("prediction");
        for (int at = 0; at < target.classes().size(); at++) {
            String label = "(" + target.classes().get(at) + ")";
            names.add(uses.getOrDefault(key.apply("p" + label), 0L) > 1 ? "p" + (at + 1) + label : "p" + label);
        }
        Set<String> taken = new HashSet<>();
        for (String name : names) {
            if (!taken.add(key.apply(name))) {
                throw new InputException("--keep: the result would have two columns called " + Names.quote(name)
                        + ". Keep each column once, and none that is named as a prediction's columns are.");
            }
        }
        return names;
    }

    /** Refuses a query that could read one column of the training file in place of another. */
    static void checkDistinct(Model model, List<String> keep, Dialect dialect) {
        Inputs inputs = new Inputs(model);
        Map<String, List<String>> known = Stream.concat(
                        model.inputs().stream().map(inputs::source),
                        Stream.ofNullable(model.reading().lookalikes()).flatMap(List::stream))
                .distinct()
                .collect(Collectors.groupingBy(dialect::key));
        Stream.concat(inputs.columns().stream().map(inputs::source), keep.stream())
                .map(name -> known.getOrDefault(dialect.key(name), List.of()))
                .filter(alike -> alike.size() > 1)
                .findFirst()
                .ifPresent(alike -> {
                    throw new InputException(
                            "The training file has the columns " + Names.list(alike) + ", which " + dialect
                                    + " cannot tell apart. Rename one and learn again, or export for another system.");
                });
    }
}
