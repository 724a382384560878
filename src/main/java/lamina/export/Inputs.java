package lamina.export;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import lamina.model.InputColumn;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Term;
import lamina.table.Reading;
import lamina.table.Sequences;
import lamina.table.read.MissingValues;

/** The columns that a model reads, and with them the type of each term. */
final class Inputs {
    private final Map<String, InputColumn> read = new LinkedHashMap<>();
    private final Reading reading;

    Inputs(Model model) {
        reading = model.reading();
        Set<String> names = model.columns();
        model.inputs().stream()
                .filter(input -> names.contains(input.name()))
                .forEach(input -> read.put(input.name(), input));
    }

    /** In file order. */
    List<InputColumn> columns() {
        return List.copyOf(read.values());
    }

    /** The column of the user's table that holds an input: its own, or the sequence that it is a letter of. */
    String source(InputColumn input) {
        return position(input) < 0 ? input.name() : Objects.requireNonNull(reading.sequence());
    }

    /** An input's position in the sequence, from 0, or -1 if it is a column of its own. */
    int position(InputColumn input) {
        return reading.sequence() == null ? -1 : Sequences.position(reading.sequence(), input.name());
    }

    boolean decimalCommas() {
        return reading.decimalCommaWith() != null;
    }

    MissingValues missing() {
        return new MissingValues(reading.missing());
    }

    List<Double> missingDays() {
        return missing().days(reading.dates());
    }

    InputColumn column(String name) {
        return Objects.requireNonNull(read.get(name));
    }

    /** Whether a text outside an input's values is a new value though a missing value is not. */
    static boolean onlyUnseenIsNew(InputColumn input) {
        return input.type() == InputColumn.Type.TEXT && !input.complete() && input.unseen() == InputColumn.Unseen.NEW;
    }

    /** Those of a member's columns that can hold a new value, or none if they are too few to leave it unknown. */
    List<InputColumn> mayBeNew(Member member) {
        Set<String> names = member.columns();
        List<InputColumn> columns = names.stream()
                .map(this::column)
                .filter(input -> input.complete() || onlyUnseenIsNew(input))
                .toList();
        return columns.size() < Member.unknownFrom(names.size()) ? List.of() : columns;
    }

    /** Whether a term's value is a text and not a number. */
    boolean text(Term term) {
        if (term instanceof Term.Input input) {
            return column(input.column()).type() == InputColumn.Type.TEXT;
        }
        return term instanceof Term.Swap || (term instanceof Term.Named named && text(named.of()));
    }
}
