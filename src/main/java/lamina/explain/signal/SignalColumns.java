package lamina.explain.signal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Model;
import lamina.model.Term;
import lamina.model.window.Filter;
import lamina.model.wording.Wording;

/** The signals and grids that a model's filters slide along, as runs of its inputs. */
public final class SignalColumns {
    private static final int LISTED = 3;

    private final Model model;
    private final List<List<InputColumn>> runs = new ArrayList<>();
    private final Map<String, List<InputColumn>> runOf = new HashMap<>();

    /** Two neighbouring inputs are of one run if a filter reads both, or the layout holds both under one name. */
    public SignalColumns(Model model) {
        this.model = model;
        Set<String> read = new HashSet<>();
        Set<String> continuing = new HashSet<>();
        model.effects().stream().flatMap(effect -> shapes(effect.feature())).forEach(shape -> {
            Set<String> columns = shape.columns();
            read.addAll(columns);
            columns.stream().skip(1).forEach(continuing::add);
        });
        List<InputColumn> inputs = model.inputs();
        for (int from = 0, to = 1; to <= inputs.size() && !read.isEmpty(); to++) {
            if (to == inputs.size()
                    || !(continuing.contains(inputs.get(to).name()) || laidOut(inputs.get(to - 1), inputs.get(to)))) {
                List<InputColumn> run = inputs.subList(from, to);
                if (run.stream().anyMatch(input -> read.contains(input.name()))) {
                    runs.add(run);
                    run.forEach(input -> runOf.put(input.name(), run));
                }
                from = to;
            }
        }
    }

    private static boolean laidOut(InputColumn one, InputColumn next) {
        InputColumn.Place here = one.place();
        InputColumn.Place there = next.place();
        return here != null
                && there != null
                && one.type() == next.type()
                && (here.y() != there.y()
                        || one.name()
                                .replaceAll("[-.:\\d]", "")
                                .equals(next.name().replaceAll("[-.:\\d]", "")));
    }

    /** The pooled filters that a feature reads, however deeply. */
    static Stream<Term.Pooled> shapes(Feature feature) {
        return feature.members().stream()
                .flatMap(member -> member.axes().stream())
                .flatMap(SignalColumns::shapes)
                .distinct();
    }

    private static Stream<Term.Pooled> shapes(Term term) {
        return term instanceof Term.Pooled pooled && pooled.window() instanceof Filter
                ? Stream.of(pooled)
                : term.parts().stream().flatMap(SignalColumns::shapes);
    }

    boolean any() {
        return !runs.isEmpty();
    }

    /** The run that holds a column; none if no filter reads that run. */
    List<InputColumn> around(String column) {
        return runOf.getOrDefault(column, List.of());
    }

    /** What the words for shapes mean, and which columns were taken for a signal unasked; empty if it has no shapes. */
    public String words() {
        if (runs.isEmpty()) {
            return "";
        }
        List<String> found = runs.stream()
                .filter(run -> run.get(0).place() == null)
                .map(run -> Wording.text(run.get(0).name()) + ".."
                        + Wording.text(run.get(run.size() - 1).name()))
                .toList();
        boolean grid = model.inputs().stream()
                .anyMatch(input -> runOf.containsKey(input.name())
                        && input.place() != null
                        && input.place().y() > 0);
        return (found.isEmpty()
                        ? ""
                        : "Read as places of a signal, since neighbours move together: "
                                + found.stream().limit(LISTED).collect(Collectors.joining(", "))
                                + (found.size() > LISTED ? " and " + (found.size() - LISTED) + " more" : "")
                                + "; Setting(\"signals\", \"none\") turns that off. ")
                + "At stride s, let a, b, c... be the means of adjacent " + (grid ? "blocks of s by s" : "runs of s")
                + " places. The level is a, a rise is b - a, a bend is a - 2b + c, and a shape lists its weights.";
    }
}
