package lamina.sequence;

import java.util.List;
import lamina.model.Member;
import lamina.model.Term;
import lamina.model.window.LetterWindow;
import lamina.model.window.WeightTable;
import lamina.model.wording.Wording;
import lamina.pls0.Superposition;
import lamina.select.Accepted;
import lamina.select.Described;
import lamina.select.Round;

/** The axis of a motif that was accepted in a round, for a higher layer to read. */
public record FoundMotif(Term term, String name, int round) implements Described {
    /** The motifs that a feature reads. A share of letters and the length are none. */
    public static List<FoundMotif> of(Accepted accepted) {
        return LetterWindow.within(accepted.candidate().feature())
                .filter(WeightTable::isMotif)
                .map(pooled -> new FoundMotif(pooled, Wording.of(pooled), accepted.round()))
                .toList();
    }

    public boolean bothStrands() {
        return LetterWindow.in(term) instanceof WeightTable motif && motif.bothStrands();
    }

    /** The subspace of this and another, not yet split. */
    public Superposition beside(FoundMotif other, Round later) {
        return Superposition.unsplit(later.survey(), List.of(Member.of(term, other.term)), 2);
    }

    @Override
    public String describe() {
        return "motif: " + name;
    }
}
