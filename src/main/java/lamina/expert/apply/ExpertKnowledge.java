package lamina.expert.apply;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.assurance.Guidance;
import lamina.assurance.Layout;
import lamina.assurance.Operator;
import lamina.assurance.Restriction;
import lamina.assurance.Trials;
import lamina.expert.Cuts;
import lamina.expert.Invariant;
import lamina.expert.Knowledge;
import lamina.expert.Monotone;
import lamina.expert.Order;
import lamina.expert.Veto;
import lamina.knowledge.Candidate;
import lamina.knowledge.Evaluation;
import lamina.knowledge.Structure;
import lamina.model.Feature;
import lamina.model.Level;
import lamina.model.Term;
import lamina.table.Examples;
import lamina.table.Names;
import lamina.table.Table;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/** All that the expert knows, checked against the data, in the forms that the screens, the gate and the fitter ask for. */
public final class ExpertKnowledge implements Guidance {
    /** In nats. Among 20 columns, a preferred one is free to name. */
    private static final double DISCOUNT = 3;

    /** Alike columns with more values than this keep their own cuts, which a wrong set would disturb. They share a table all the same. */
    private static final int FEW_VALUES = 32;

    private final List<Knowledge> facts;
    private final Table rows;
    private final NameResolver names;
    private final Layout layout;
    private final List<NamedOperator> named;
    private final HardKnowledge hard;
    private final SoftKnowledge soft;
    private final Set<Term> preferred;
    private final VetoForecast forecast;
    private final Set<String> everything;
    private final Set<Set<String>> avoided = new HashSet<>();

    /**
     * Throws an {@link Objection} to a fact that is wrong.
     *
     * @param whole the table whose names and values the facts speak of; {@code examples} is that, or a fold of it
     */
    public ExpertKnowledge(
            List<Knowledge> facts, Examples whole, Examples examples, Layout given, VetoForecast forecast) {
        this.facts = facts;
        this.forecast = forecast;
        rows = examples.inputs();
        everything = new LinkedHashSet<>(rows.names());
        names = new NameResolver(whole, facts);
        layout = SoftKnowledge.layout(facts, names, given);
        named = NamedOperator.all(facts, names);
        List<String> classes = examples.target() instanceof TextColumn text ? text.values() : List.of();
        hard = new HardKnowledge(facts, names, classes, new Invariants(facts, named, layout, names, classes));
        soft = new SoftKnowledge(facts, names, hard, named);
        preferred = soft.terms("Prefer").collect(Collectors.toSet());
    }

    public List<Knowledge> facts() {
        return facts;
    }

    public List<Hint> hints() {
        return soft.hints();
    }

    public Layout layout() {
        return layout;
    }

    /** The facts that are always obeyed. */
    public List<Knowledge> hard() {
        Set<Knowledge> hinted =
                hints().stream().flatMap(hint -> hint.facts().stream()).collect(Collectors.toSet());
        return facts.stream().filter(fact -> !hinted.contains(fact)).toList();
    }

    /** Whether a hard fact gave a feature its form: its order, its cuts, its direction or its images. */
    public boolean shaped(Knowledge fact, Candidate feature) {
        return fact instanceof Invariant
                || ((fact instanceof Order || fact instanceof Cuts || fact instanceof Monotone)
                        && feature.columns()
                                .containsAll(term(fact.columns().get(0)).columns()));
    }

    /** An input or derived column, as the search sees it. */
    public Term term(String column) {
        return names.term(column, column);
    }

    /** The texts that a model knows in an input column, given those that training saw in each. */
    public List<String> texts(String column, Function<String, List<String>> seen) {
        return hard.invariants().texts(column, seen);
    }

    /** A table over a column that has a direction, unless the column is forbidden or set aside. */
    public List<Candidate> table(Monotone fact, Evaluation evaluation) {
        return Stream.of(term(fact.column()))
                .filter(term -> hard.ban(term).isEmpty() && names.usable(term))
                .map(term -> new Candidate(
                        Trials.whole(List.of(term), evaluation.study()), Level.PATTERN, "pls0", evaluation))
                .toList();
    }

    /** The hard knowledge that a candidate breaks: one fact, or none. */
    public List<Violation> violations(Candidate candidate) {
        return hard.broken(candidate.feature()).map(Violation::new).stream().toList();
    }

    /** The nearest candidates to a refused one that might pass. */
    public List<Candidate> mended(Candidate refused, Evaluation evaluation) {
        return new CandidateRepair(hard, forecast, names).of(refused, evaluation);
    }

    /** Whether a refused candidate is its structure as it stands, and was not just sent back for its images. */
    public boolean displaces(Candidate refused) {
        Structure source = refused.source();
        return source != null
                && source.superposition().feature().equals(refused.feature())
                && (hard.brokenByMembers(refused.feature()).isPresent()
                        || hard.broken(refused.feature()).isEmpty());
    }

    /** What a round's vetoes teach that was not known. Hard knowledge is left out, since the screens know it already. */
    public List<VetoedColumns> vetoedColumns(List<Veto> vetoes, List<Candidate> candidates, int round) {
        Set<Candidate> refused = vetoes.stream().map(Veto::candidate).collect(Collectors.toSet());
        Set<Set<String>> passed = candidates.stream()
                .filter(candidate ->
                        !refused.contains(candidate) || !violations(candidate).isEmpty())
                .map(candidate -> candidate.feature().columns())
                .collect(Collectors.toSet());
        List<Candidate> fresh = candidates.stream()
                .filter(candidate -> !passed.contains(candidate.feature().columns())
                        && !avoided.contains(candidate.feature().columns()))
                .toList();
        return fresh.isEmpty()
                ? List.of()
                : List.of(new VetoedColumns(
                        round,
                        fresh.stream()
                                .map(candidate -> candidate.feature().columns())
                                .toList(),
                        fresh.stream().anyMatch(candidate -> candidate.assurance() > 0)));
    }

    public void avoid(VetoedColumns vetoed) {
        avoided.addAll(vetoed.columns());
    }

    List<NamedOperator> named() {
        return named;
    }

    @Override
    public List<Term> primitives(List<Term> inputs) {
        Stream<Term> own = inputs.stream()
                .filter(input -> hard.ban(input.columns()).isEmpty())
                .map(input -> term(input.columns().iterator().next()));
        return Stream.of(own, soft.terms("Derived"), soft.terms("ValueGroup"))
                .flatMap(terms -> terms)
                .toList();
    }

    @Override
    public List<List<Term>> alike() {
        Stream<List<Term>> rings = Stream.concat(named.stream(), hard.invariants().operators().stream())
                .flatMap(operator -> operator.rings().stream())
                .map(ring -> ring.stream().map(this::term).toList());
        return Stream.concat(
                        sets().map(set -> SoftKnowledge.commensurate(set.terms(), rows, FEW_VALUES)),
                        rings.map(ring -> SoftKnowledge.commensurate(ring, rows, Integer.MAX_VALUE)))
                .toList();
    }

    private Stream<Hint> sets() {
        return hints().stream().filter(hint -> hint.kind().equals("Alike"));
    }

    /** A value group or an order is a unit of its own, so that it is overlaid only with itself in other columns. */
    @Override
    public String unit(Term term) {
        String view = term instanceof Term.Named group && group.of() instanceof Term.OneOf
                ? " is " + group.name()
                : term instanceof Term.Rank rank ? " in " + rank.order() : "";
        return hard.units().of(term) + view;
    }

    @Override
    public double @Nullable [] cuts(Term term) {
        return hard.cuts(term);
    }

    /** A veto that spares the set of all columns may spare some set on the way there. */
    @Override
    public boolean allows(Set<String> columns) {
        return hard.ban(columns).isEmpty() && !(forecast.refuses(everything) && forecast.refuses(columns));
    }

    @Override
    public boolean welcomes(Set<String> columns) {
        return hard.ban(columns).isEmpty() && !avoided.contains(columns) && !forecast.refuses(columns);
    }

    @Override
    public boolean admits(Feature feature) {
        return hard.broken(feature).isEmpty() && !forecast.refuses(feature);
    }

    @Override
    public double discount(Term term) {
        return preferred.contains(term) ? DISCOUNT : 0;
    }

    @Override
    public List<Operator> operators() {
        return Stream.concat(
                        named.stream().flatMap(operator -> operator.operators().stream()),
                        sets().map(set ->
                                new AlikePermutations("any permutation of " + Names.quote(set.name()), set.terms())))
                .toList();
    }

    @Override
    public @Nullable Restriction restriction(Feature feature) {
        return hard.restriction(feature);
    }

    @Override
    public @Nullable Restriction baseRestriction() {
        return hard.invariants().invariance().baseRestriction();
    }
}
