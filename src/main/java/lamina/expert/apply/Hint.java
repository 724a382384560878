package lamina.expert.apply;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lamina.expert.Definition;
import lamina.expert.Knowledge;
import lamina.expert.Propose;
import lamina.fit.Screening;
import lamina.fit.Study;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.Term;
import lamina.model.provenance.Level;
import lamina.pls0.Structure;
import lamina.pls0.Superposition;
import lamina.select.Candidate;
import lamina.select.Described;
import lamina.select.Evaluation;
import lamina.select.Round;
import lamina.table.Names;

/**
 * One piece of soft knowledge, on which the data give a verdict: a fact, or the facts of one name.
 *
 * @param kind the type of its facts, such as Alike; Symmetry stands for Swap too
 * @param terms what the search may use of it
 * @param bans the hard knowledge that keeps the rest out
 */
public record Hint(String kind, String name, List<? extends Knowledge> facts, List<Term> terms, List<Knowledge> bans)
        implements Described {
    private static final int MOST_SPLIT_AXES = 4;
    private static final Pattern MOTION = Pattern.compile("^(shift|mirror|half turn|quarter turn)");

    /** For an Alike set whose columns are of one kind: all of them laid on top of each other, not yet split. */
    public List<Superposition> overlaid(Round round) {
        Screening survey = round.survey();
        boolean oneKind = terms.stream()
                        .map(term -> survey.variables().of(term).scale())
                        .distinct()
                        .count()
                == 1;
        return oneKind && terms.size() > 1
                ? List.of(Superposition.unsplit(
                        survey, terms.stream().map(Member::of).toList(), 1))
                : List.of();
    }

    /** For a Together set: its subspace, not yet split, if it is small enough for CLUSTER. */
    public List<Superposition> subspace(Round round) {
        return terms.size() > 1 && terms.size() <= MOST_SPLIT_AXES
                ? List.of(Superposition.unsplit(round.survey(), List.of(new Member(terms, 1)), 1))
                : List.of();
    }

    /** Whether enough of it is left to try: two columns of a set, or one of anything else. */
    boolean usable() {
        return terms.size() >= (kind.equals("Alike") || kind.equals("Together") ? 2 : 1);
    }

    /** Why it was not tried, if hard knowledge is not the reason. */
    public String lack() {
        return usable()
                ? "it is the same in every row"
                : facts.size() == terms.size() ? "it holds only one column" : "its columns were set aside";
    }

    /** One table that an Alike set's columns share; or one over a Together set, or over a new column. */
    public List<Candidate> tables(Evaluation evaluation) {
        if (!usable()) {
            return List.of();
        } else if (facts.get(0) instanceof Definition) {
            return terms.stream()
                    .flatMap(term -> HintTables.fine(term, evaluation.study()).stream())
                    .map(table -> Candidate.table(table, evaluation))
                    .toList();
        }
        return List.of(
                kind.equals("Alike")
                        ? new Candidate(HintTables.shared(terms, evaluation.study()), Level.CLASS, "pls0", evaluation)
                        : new Candidate(
                                HintTables.whole(terms, evaluation.study()), Level.PATTERN, "pls0", evaluation));
    }

    /** Whether a candidate is built as this hint says. */
    public boolean inspired(Candidate candidate) {
        Feature feature = candidate.feature();
        Structure source = candidate.source();
        List<String> operators = source == null ? List.of() : source.operators();
        Set<String> own = columns();
        return switch (kind) {
            case "Prefer", "Derived", "Propose", "Motif", "ValueGroup" ->
                feature.members().stream()
                        .flatMap(member -> member.axes().stream())
                        .anyMatch(this::within);
            case "Alike" ->
                (feature.specifiers().size() > 1
                                || feature.members().get(0).axes().stream().anyMatch(this::pooled))
                        && 2 * shared(feature.columns(), own)
                                > Math.max(own.size(), feature.columns().size());
            case "Together" ->
                feature.specifiers().stream()
                        .anyMatch(member -> 2 * shared(member.columns(), own) > Math.max(2, own.size()));
            case "Symmetry" -> operators.contains(name) || operators.contains(name + ", counting against");
            default -> operators.stream().anyMatch(MOTION.asPredicate());
        };
    }

    /** The input columns that its terms read. */
    public Set<String> columns() {
        return terms.stream()
                .flatMap(term -> term.columns().stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Whether its terms are new columns, which the search would lack without it. */
    public boolean defines() {
        return facts.get(0) instanceof Definition || kind.equals("ValueGroup");
    }

    /** Whether the data can say anything of it. */
    public boolean triable(Study study) {
        return kind.equals("Symmetry")
                || kind.equals("Position")
                || (usable()
                        && terms.stream()
                                .anyMatch(term -> study.variables().of(term).varies()));
    }

    /** Whether a term is, or reads, one of its terms. */
    public boolean within(Term term) {
        return terms.contains(term) || term.parts().stream().anyMatch(this::within);
    }

    /** Whether a term is, or reads, a plain sum, least or greatest of several of its terms. */
    private boolean pooled(Term term) {
        return (term instanceof Term.Apply apply
                        && List.of(Op.ADD, Op.MIN, Op.MAX).contains(apply.op())
                        && terms.containsAll(apply.args()))
                || term.parts().stream().anyMatch(this::pooled);
    }

    private static long shared(Set<String> some, Set<String> others) {
        return some.stream().filter(others::contains).count();
    }

    @Override
    public String describe() {
        return switch (kind) {
            case "Alike" ->
                facts.size() == 1
                        ? "the set " + Names.quote(name)
                        : "the " + facts.size() + " columns of " + Names.quote(name) + " are alike";
            case "Together" ->
                facts.size() == 1
                        ? "the set " + Names.quote(name)
                        : "the " + facts.size() + " columns of " + Names.quote(name) + " interact";
            case "Symmetry" -> "the operator " + Names.quote(name);
            case "ValueGroup" -> "the value group " + Names.quote(name);
            case "Derived" -> "the derived column " + Names.quote(name);
            case "Motif" -> "the motif " + Names.quote(name);
            case "Propose" ->
                "the count " + Names.quote(name) + " of "
                        + Names.count(((Propose) facts.get(0)).conditions().size(), "condition");
            case "Position" -> "the layout of " + Names.count(facts.size(), "column");
            default -> facts.get(0).describe();
        };
    }
}
