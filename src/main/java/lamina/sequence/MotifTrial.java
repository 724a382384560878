package lamina.sequence;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import lamina.model.Term;
import lamina.model.window.LetterWindow;
import lamina.model.wording.Wording;
import lamina.numeric.Construct;
import lamina.select.Described;
import lamina.select.Round;
import lamina.select.Transient;

/** A plain motif that was tried on what a round leaves unexplained: a seed word, or the pattern that grew from one. */
public final class MotifTrial implements Described, Transient {
    private final String step;
    private final Residual residual;
    private final LetterSets pattern;
    private final double gain;
    private final double cost;
    private final double near;

    MotifTrial(String step, Residual residual, LetterSets pattern, double gain, double cost) {
        this(step, residual, pattern, gain, cost, 0);
    }

    MotifTrial(String step, Residual residual, Matches matches, double cost) {
        this(step, residual, matches.pattern(), matches.gain(), cost, matches.nearGain());
    }

    private MotifTrial(String step, Residual residual, LetterSets pattern, double gain, double cost, double near) {
        this.near = near;
        this.step = step;
        this.residual = residual;
        this.pattern = pattern;
        this.gain = gain;
        this.cost = cost;
    }

    /** An expert's motif, on what a round leaves in the output where it gains most; nothing unless the term counts a plain one. */
    public static List<MotifTrial> known(Term count, Sequence sequence, Round round) {
        CodedRows rows = sequence.rows();
        return LetterWindow.within(count)
                .flatMap(pooled -> LetterSets.of(pooled, rows).stream())
                .flatMap(pattern -> Residual.beyondShares(rows, round).stream()
                        .map(residual -> new MotifTrial("known", residual, new Matches(pattern, residual), 1)))
                .max(Comparator.comparingDouble(MotifTrial::assurance))
                .stream()
                .toList();
    }

    /** seed, pattern or known. */
    public String step() {
        return step;
    }

    /** The column of the sequence. */
    public String column() {
        return residual.rows().column().column();
    }

    /** The output of the model that it was sought for. */
    public int output() {
        return residual.output();
    }

    public boolean bothStrands() {
        return pattern.bothStrands();
    }

    /** What it is expected to gain, less the cost of naming it, in nats. */
    public double assurance() {
        return gain - cost;
    }

    /** The evidence that sites which miss it by one letter act as its matches do, in nats; 0 for a seed. */
    public double near() {
        return near;
    }

    /** The share of its naming cost that it is expected to earn back. */
    public double earned() {
        return gain / cost;
    }

    /** With the places and sets of letters that its matches share, and within the stretch where they lie. */
    public MotifTrial grown() {
        return PatternSearch.grown(pattern, residual);
    }

    /** Grown again on both strands, or if it reads both, the better one alone; nothing unless it is DNA or RNA. */
    public List<MotifTrial> turned() {
        CodedRows rows = residual.rows();
        return (bothStrands() ? Stream.of(pattern, pattern.reverseComplement(rows)) : Stream.of(pattern))
                        .map(own -> own.on(!bothStrands()))
                        .filter(other -> rows.nucleic() && residual.admits(other.term(rows)))
                        .map(other -> other.bothStrands()
                                ? PatternSearch.grown(other, residual)
                                : new MotifTrial(step, residual, new Matches(other, residual), other.cost(rows)))
                        .max(Comparator.comparingDouble(MotifTrial::assurance))
                        .stream()
                        .toList();
    }

    /** The count of its matches, as an axis. */
    public Construct counted() {
        return new Construct("motif", pattern.term(residual.rows()), cost, gain, false);
    }

    /** A weight table that starts from it, as an axis; nothing if it comes to no use. */
    public List<Construct> weighted() {
        return TableFit.of(pattern, residual).stream().toList();
    }

    @Override
    public String describe() {
        return (step.equals("seed") ? "seed word: " : "motif: ") + Wording.of(pattern.term(residual.rows())) + "; "
                + Described.assurance(assurance());
    }
}
