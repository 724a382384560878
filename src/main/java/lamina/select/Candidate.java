package lamina.select;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import lamina.fit.Block;
import lamina.fit.Fit;
import lamina.fit.Proposal;
import lamina.fit.Study;
import lamina.fit.ThresholdSearch;
import lamina.model.Feature;
import lamina.model.Term;
import lamina.model.provenance.Level;
import lamina.model.window.LetterWindow;
import lamina.model.window.WeightTable;
import lamina.model.wording.Wording;
import lamina.pls0.Structure;
import org.jspecify.annotations.Nullable;

/** A feature that some method proposes. Every one passes the expert's rules before it may be selected. */
public final class Candidate implements Described, Transient {
    private final Proposal proposal;
    private final Level level;
    private final String method;
    private final @Nullable Structure source;
    private final Study study;
    private final int hash;
    private final Recomputable<Block> block;
    private final double assurance;
    private final boolean consistent;

    /** Prices a proposal against the features that are accepted now. */
    public Candidate(Proposal proposal, Level level, String method, Evaluation evaluation) {
        this(proposal, level, method, null, evaluation);
    }

    private Candidate(
            Proposal proposal, Level level, String method, @Nullable Structure source, Evaluation evaluation) {
        this(proposal, level, method, source, evaluation, true);
    }

    private Candidate(
            Proposal proposal,
            Level level,
            String method,
            @Nullable Structure source,
            Evaluation evaluation,
            boolean priced) {
        this.proposal = proposal;
        this.level = evaluation.study().guidance().defines(proposal.feature()) ? Level.DERIVED : level;
        this.method = method;
        this.source = source;
        this.study = evaluation.study();
        this.hash = proposal.feature().hashCode();
        this.block = new Recomputable<>(() -> study.block(proposal));
        if (!priced || proposal.weak()) {
            assurance = priced ? evaluation.fit().guess(block.get()) : Double.NaN;
            consistent = false;
        } else {
            Fit fit = evaluation.roughlyPlus(block.get());
            assurance = study.assurance(evaluation.fit(), fit);
            consistent = assurance > 0 && fit.consistent();
        }
    }

    /** One that will never bid, such as a feature that is only shown to the expert's rules. It has no assurance. */
    public static Candidate unpriced(Proposal proposal, Level level, String method, Evaluation evaluation) {
        return new Candidate(proposal, level, method, null, evaluation, false);
    }

    public static Candidate of(Structure structure, Evaluation evaluation) {
        return new Candidate(structure.superposition().proposal(), structure.level(), "pls0", structure, evaluation);
    }

    /** A table over the number of a structure's members that are in its region. */
    public static Candidate stepped(Structure structure, Evaluation evaluation) {
        return new Candidate(structure.superposition().stepped(), structure.level(), "pls0", structure, evaluation);
    }

    public static Candidate table(Proposal table, Evaluation evaluation) {
        return new Candidate(table, Level.PATTERN, "pls0", evaluation);
    }

    /** The same with its thresholds at the exact places where the evidence changes; nothing if they are there already. */
    public List<Candidate> withExactThresholds(Evaluation evaluation) {
        return ThresholdSearch.of(proposal, evaluation.fit(), study.guidance())
                .map(moved -> new Candidate(moved, level, method, source, evaluation))
                .stream()
                .toList();
    }

    /** The same in another form, for a search that has ended. It keeps its origin, and has no assurance. */
    public Candidate as(Proposal form, Evaluation evaluation) {
        return new Candidate(form, level, method, source, evaluation, false);
    }

    public Proposal proposal() {
        return proposal;
    }

    public Feature feature() {
        return proposal.feature();
    }

    public Level level() {
        return level;
    }

    /** pls0, pls1, mrp or hfc. */
    public String method() {
        return method;
    }

    /** The pattern, class or group that it came from, if any. */
    public @Nullable Structure source() {
        return source;
    }

    /** Whether it is one of many shrunken tables that pay only together. */
    public boolean weak() {
        return proposal.weak();
    }

    /** Every input column that it reads, directly or through other features. */
    public List<String> columns() {
        return List.copyOf(feature().columns());
    }

    /** The most input columns that one member reads. */
    public int arity() {
        return feature().specifiers().stream()
                .mapToInt(member -> member.columns().size())
                .max()
                .orElse(0);
    }

    public int memberCount() {
        return feature().specifiers().size();
    }

    public int layer() {
        return feature().layer();
    }

    /** The greatest width of a member on the layout; 0 without one. */
    public int span() {
        return feature().specifiers().stream()
                .mapToInt(member -> study.layout().span(member.columns()))
                .max()
                .orElse(0);
    }

    /** The training rows with a member in one of its regions. */
    public long support() {
        return block().design().support(study.variables().counts())[feature().cells()];
    }

    /** The training rows in its smallest region, unless it is a shrunken table, whose regions lean on each other, or a whole one that an expert asked for. */
    public long leastSupport() {
        long[] support = block().design().support(study.variables().counts());
        return weak() || !proposal.prior().independent() || study.guidance().joins(feature())
                ? support[support.length - 1]
                : Arrays.stream(support).min().orElse(0);
    }

    /** The likelihood that it gains when fitted, less the cost of naming it, in nats. */
    public double assurance() {
        return assurance;
    }

    /** The most different numbers that any of its columns, or shares of letters, holds. Thresholds and weights on many can be tuned to the rows. */
    public int values() {
        Stream<Term.Pooled> shares = LetterWindow.within(feature()).filter(term -> !WeightTable.isMotif(term));
        return Stream.concat(feature().columns().stream().map(Term.Input::new), shares)
                .map(term -> study.variables().of(term).scale())
                .mapToInt(scale -> scale.numeric() ? scale.size() : 0)
                .max()
                .orElse(0);
    }

    /** Whether, with it, every training row is put in its own class. */
    public boolean consistent() {
        return consistent;
    }

    public Block block() {
        return block.get();
    }

    @Override
    public String describe() {
        return "candidate: " + Wording.of(feature()) + "; " + Described.assurance(assurance());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Candidate that
                && hash == that.hash
                && proposal.cost() == that.proposal.cost()
                && feature().equals(that.feature());
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
