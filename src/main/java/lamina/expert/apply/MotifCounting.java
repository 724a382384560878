package lamina.expert.apply;

import java.util.List;
import java.util.stream.Stream;
import lamina.expert.KnowledgeException;
import lamina.expert.Motif;
import lamina.model.Term;
import lamina.model.window.LetterWindow;
import lamina.model.window.WeightTable;
import lamina.table.Nucleotides;
import lamina.table.SequenceColumn;

/** The columns that a Motif fact defines. */
final class MotifCounting {
    private MotifCounting() {}

    /** A motif's count. In DNA it reads either strand and in RNA one, and the other way to read it comes second. */
    static List<Term> counts(Motif motif, List<SequenceColumn> sequences) {
        if (sequences.isEmpty()) {
            throw new KnowledgeException(
                    motif, "Motif needs a column of sequences. Name one with --sequence, or learn from FASTA files.");
        }
        SequenceColumn sequence = sequences.get(0);
        MotifPattern pattern = MotifPattern.of(motif, motif.pattern());
        Term.Pooled one = pattern.count(sequence, false);
        if (!sequence.nucleic() || pattern.anchored() || ((LetterWindow) one.window()).symmetric()) {
            return List.of(one);
        }
        Term both = pattern.count(sequence, true);
        return Nucleotides.bases(sequence.letters()).contains("U") ? List.of(one, both) : List.of(both, one);
    }

    /** The columns that a motif defines: its own, and any for the other way to read the strands. */
    static List<Term> readings(Motif motif, NameResolver names) {
        Stream<Term> other = counts(motif, names.sequences()).stream()
                .skip(1)
                .map(count -> new Term.Named(
                        motif.name()
                                + (LetterWindow.in(count) instanceof WeightTable table && table.bothStrands()
                                        ? " on either strand"
                                        : " on one strand"),
                        count));
        return Stream.concat(Stream.of(names.term(motif, motif.name())), other).toList();
    }
}
