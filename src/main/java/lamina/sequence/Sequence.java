package lamina.sequence;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import lamina.fit.Guidance;
import lamina.fit.Study;
import lamina.model.Term;
import lamina.model.window.Pool;
import lamina.model.window.Stretch;
import lamina.model.window.WeightTable;
import lamina.select.Described;
import lamina.select.Evaluation;
import lamina.table.Examples;
import lamina.table.Names;
import lamina.table.SequenceColumn;
import lamina.table.Sequences;

/** A column of sequences, and how far the search has read it. */
public final class Sequence implements Described {
    private final SequenceColumn column;
    private final CodedRows rows;
    private final List<String> places;
    private final boolean named;
    private final boolean whole;
    private final List<String> read;

    private Sequence(SequenceColumn column, Study study) {
        this.column = column;
        rows = CodedRows.of(column, study);
        Guidance guidance = study.guidance();
        List<String> all = Sequences.places(study.examples().inputs(), column.name());
        places = all.stream().anyMatch(place -> guidance.allows(Set.of(place))) ? all : List.of();
        whole = guidance.allowsWhole(column.name(), all);
        named = guidance.names(places) || !study.givenLayout().flat();
        read = List.of();
    }

    private Sequence(Sequence before, String step) {
        column = before.column;
        rows = before.rows;
        places = before.places;
        named = before.named;
        whole = before.whole;
        read = Stream.concat(before.read.stream(), Stream.of(step)).toList();
    }

    /** One for each such column that is not set aside. */
    public static List<Sequence> of(Evaluation evaluation) {
        Examples examples = evaluation.study().examples();
        return examples.inputs().columns().stream()
                .filter(column ->
                        column instanceof SequenceColumn && !examples.setAside().containsKey(column.name()))
                .map(column -> new Sequence((SequenceColumn) column, evaluation.study()))
                .toList();
    }

    public String name() {
        return column.name();
    }

    /** Whether it is DNA or RNA. */
    public boolean nucleic() {
        return rows.nucleic();
    }

    public int longest() {
        return column.longest();
    }

    /** Whether all its strings have one length. */
    public boolean even() {
        return column.shortest() == column.longest();
    }

    /** Whether the expert has named one of its places, or has laid them out on a board. */
    public boolean named() {
        return named;
    }

    /** Whether the expert's knowledge lets a feature read all of it. */
    public boolean whole() {
        return whole;
    }

    /** The steps that were taken: shares and places. */
    public List<String> read() {
        return read;
    }

    public Sequence after(String step) {
        return new Sequence(this, step);
    }

    /** The columns that each hold one of its places. */
    public List<String> places() {
        return places;
    }

    /** Its length and the share of each letter; in DNA and RNA, the shares of [CG] and of CG, which both strands have alike. */
    public List<Term> composition() {
        Term.Input input = rows.column();
        Stream<Term> shares = nucleic()
                ? Stream.of(
                        WeightTable.share(input, List.of("C", "G")),
                        new Term.Pooled(
                                WeightTable.plain(input, List.of(List.of("C"), List.of("G")), false),
                                Stretch.ALL,
                                Pool.share(1)))
                : rows.letters().stream()
                        .limit(rows.size() == 2 ? 1 : rows.size())
                        .map(letter -> WeightTable.share(input, List.of(letter)));
        return Stream.concat(Stream.of(WeightTable.length(input)), shares).toList();
    }

    CodedRows rows() {
        return rows;
    }

    @Override
    public String describe() {
        return "the sequence " + Names.quote(name());
    }
}
