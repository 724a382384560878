package lamina.model;

import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import lamina.model.window.LetterWindow;
import lamina.model.window.Pool;
import lamina.model.window.WeightTable;
import lamina.model.wording.Wording;
import lamina.table.Names;
import lamina.table.Row;
import lamina.table.TextColumn;

/** Counts the values of a file that training gives no ground for, and says what they counted as. */
final class NewValues {
    private static final int LISTED = 8;

    /** What was found, and what it counted as. */
    private record Note(String finding, String counted) {}

    private final Model model;
    private final Function<double[], Row> reader;
    private final Map<Note, Long> counts = new LinkedHashMap<>();
    private final Map<Note, Set<String>> examples = new HashMap<>();
    private final List<Term> partial;
    private final List<Term> positive;
    private final Map<String, Integer> longestMotif = new HashMap<>();

    NewValues(Model model) {
        this.model = model;
        reader = Evaluator.reader(model);
        partial = model.effects().stream()
                .flatMap(effect -> effect.feature().members().stream())
                .flatMap(member -> member.axes().stream())
                .distinct()
                .filter(Term::partial)
                .toList();
        positive = model.effects().stream()
                .flatMap(effect -> effect.feature().members().stream())
                .flatMap(member -> member.axes().stream())
                .distinct()
                .flatMap(NewValues::guards)
                .distinct()
                .filter(guard -> guard instanceof Term.Apply apply && apply.op() == Op.POSITIVE)
                .toList();
        model.effects().stream()
                .flatMap(effect -> LetterWindow.within(effect.feature()))
                .forEach(pooled -> {
                    if (pooled.window() instanceof WeightTable table
                            && pooled.pool().kind() != Pool.Kind.COUNT) {
                        longestMotif.merge(table.of().column(), table.weights().size(), Math::max);
                    }
                });
    }

    private static Stream<Term> guards(Term term) {
        return term.unguarded().equals(term) ? term.parts().stream().flatMap(NewValues::guards) : Stream.of(term);
    }

    /**
     * An unseen text of an input, in the file's column of this name. In a column of many values it may be a person's, and
     * notes go into reports, so it is not quoted.
     */
    void unseen(InputColumn input, String column, String cell) {
        boolean rare =
                input.unseen() == InputColumn.Unseen.POOLED || model.reading().isPooled(input.name());
        Note note = new Note(
                "Column " + Names.quote(column) + (rare ? " has rare or unseen values" : " has unseen values"),
                switch (input.unseen()) {
                    case NEW -> "average";
                    case POOLED -> TextColumn.POOL;
                    case MISSING -> "missing";
                });
        count(note, rare ? Stream.empty() : Stream.of(cell));
    }

    /** Looks through a sequence for letters that training never saw, and for room for each weighted motif. */
    void letters(InputColumn input, String column, int[] letters) {
        int longest = longestMotif.getOrDefault(input.name(), 0);
        if (letters.length > 0 && letters.length < longest) {
            count(
                    new Note(
                            "Column " + Names.quote(column) + " is shorter than a motif of " + longest + " letters",
                            "average for that motif, or as such rows did in training"),
                    Stream.empty());
        }
        BitSet unseen = new BitSet();
        for (int letter : letters) {
            unseen.set(letter);
        }
        input.values().forEach(letter -> unseen.clear(letter.codePointAt(0)));
        if (!unseen.isEmpty()) {
            count(
                    new Note("Column " + Names.quote(column) + " has unseen letters", "a mismatch with any motif"),
                    unseen.stream().mapToObj(Character::toString));
        }
    }

    private void count(Note note, Stream<String> found) {
        counts.merge(note, 1L, Long::sum);
        Set<String> values = examples.computeIfAbsent(note, unused -> new LinkedHashSet<>());
        found.takeWhile(value -> values.size() <= LISTED).forEach(values::add);
    }

    /** A missing value in a column that had none in training. */
    void blank(String column) {
        counts.merge(
                new Note("Column " + Names.quote(column) + ", never blank in training, is blank", "average"),
                1L,
                Long::sum);
    }

    /** Looks for numbers that should be positive and are not, and for derived values that are not finite though their columns have values. */
    void derived(double[] encoded) {
        if (partial.isEmpty() && positive.isEmpty()) {
            return;
        }
        Row row = reader.apply(encoded);
        for (Term term : positive) {
            if (PlainEvaluator.value(term.parts().get(0), row) instanceof Double number && number <= 0) {
                counts.merge(
                        new Note(
                                "Column " + Names.list(term.columns()) + ", declared positive, is not above 0",
                                "missing"),
                        1L,
                        Long::sum);
            }
        }
        for (Term term : partial) {
            if (PlainEvaluator.value(term, row) == null
                    && guards(term).allMatch(guard -> PlainEvaluator.value(guard, row) != null)
                    && term.columns().stream().allMatch(column -> row.value(column) != null)) {
                counts.merge(
                        new Note(
                                Names.quote(Wording.of(term)) + " is not finite",
                                "average, or as such rows did in training"),
                        1L,
                        Long::sum);
            }
        }
    }

    List<String> notes() {
        return counts.entrySet().stream()
                .map(note -> {
                    Set<String> values = examples.getOrDefault(note.getKey(), Set.of());
                    return note.getKey().finding + " in " + Names.count(note.getValue(), "cell")
                            + (note.getValue() == 1 ? ", which counts as " : ", which count as ")
                            + note.getKey().counted
                            + (values.isEmpty()
                                    ? ""
                                    : ": "
                                            + Names.list(values.stream()
                                                    .limit(LISTED)
                                                    .toList()))
                            + (values.size() > LISTED ? " and more." : ".");
                })
                .toList();
    }
}
