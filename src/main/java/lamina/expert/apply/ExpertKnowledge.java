package lamina.expert.apply;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.expert.Alike;
import lamina.expert.Cuts;
import lamina.expert.Definition;
import lamina.expert.Falling;
import lamina.expert.Forbid;
import lamina.expert.Invariant;
import lamina.expert.Knowledge;
import lamina.expert.KnowledgeException;
import lamina.expert.Monotone;
import lamina.expert.Order;
import lamina.expert.Positive;
import lamina.expert.Special;
import lamina.expert.Veto;
import lamina.fit.Guidance;
import lamina.fit.Operator;
import lamina.fit.Restriction;
import lamina.fit.bins.Layout;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.PlainEvaluator;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.provenance.Level;
import lamina.numeric.Exposure;
import lamina.pls0.Structure;
import lamina.select.Candidate;
import lamina.select.Evaluation;
import lamina.table.Examples;
import lamina.table.Names;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/** All that the expert knows, checked against the data, in the forms that the screens, the rules and the fitter ask for. It never changes: more knowledge makes a new one. */
public final class ExpertKnowledge implements Guidance {
    /** In nats. Among 20 columns, a preferred one is free to name. */
    private static final double DISCOUNT = 3;

    /** Alike columns with more values than this keep their own cuts, so that a wrong set cannot spoil them. They may still share a table. */
    private static final int FEW_VALUES = 32;

    private final Set<Knowledge> facts;
    private final Examples whole;
    private final Examples examples;
    private final Layout given;
    private final NameResolver names;
    private final Layout layout;
    private final List<NamedOperator> named;
    private final HardKnowledge hard;
    private final SoftKnowledge soft;
    private final Set<Term> preferred;
    private final Set<Term> defined;
    private final VetoForecast forecast;
    private final Set<String> everything;
    private final Set<Set<String>> avoided;
    private final Set<Hint> withdrawn;

    /**
     * The knowledge that was given before the search. Throws a {@link KnowledgeException} if a fact is wrong.
     *
     * @param whole the table whose names and values the facts speak of; {@code examples} is that, or a fold of it
     */
    public ExpertKnowledge(
            List<Knowledge> facts, Examples whole, Examples examples, Layout given, VetoForecast forecast) {
        this(facts, Set.of(), Set.of(), whole, examples, given, forecast);
        for (Hint hint : hints()) {
            Knowledge first = hint.facts().get(0);
            if (first instanceof Definition fact) {
                hard.checkUnits(fact, List.of(names.defined(fact)), hint.describe() + " adds or compares ");
            } else if (first instanceof Alike) {
                hard.checkUnits(
                        first,
                        hint.facts().stream()
                                .map(fact -> term(fact.columns().get(0)))
                                .toList(),
                        "the set " + Names.quote(hint.name()) + " would overlay ");
            }
        }
    }

    private ExpertKnowledge(
            List<Knowledge> facts,
            Set<Set<String>> avoided,
            Set<Hint> withdrawn,
            Examples whole,
            Examples examples,
            Layout given,
            VetoForecast forecast) {
        this.facts = Collections.unmodifiableSet(new LinkedHashSet<>(facts));
        this.avoided = Set.copyOf(avoided);
        this.withdrawn = withdrawn;
        this.whole = whole;
        this.examples = examples;
        this.given = given;
        this.forecast = forecast;
        everything = new LinkedHashSet<>(examples.inputs().names());
        names = new NameResolver(whole, facts);
        layout = SoftKnowledge.layout(facts, names, given);
        named = NamedOperator.all(facts, names);
        List<String> classes = examples.target() instanceof TextColumn text ? text.values() : List.of();
        hard = new HardKnowledge(facts, names, classes, new Invariants(facts, named, layout, names, classes));
        soft = new SoftKnowledge(facts, names, hard, named, withdrawn);
        defined = soft.terms("Derived", "Propose", "Motif").collect(Collectors.toSet());
        preferred = soft.terms("Prefer").collect(Collectors.toSet());
    }

    /** With facts that were inserted during the search. Throws a {@link KnowledgeException} if one is wrong. */
    public ExpertKnowledge with(List<? extends Knowledge> late) {
        Consistency.wellFormed(List.copyOf(late));
        // Sorted, so that the model does not depend on the order in which Drools collects them.
        List<Knowledge> all = Stream.concat(
                        facts.stream(), late.stream().sorted(Comparator.comparing(Knowledge::toString)))
                .distinct()
                .toList();
        Consistency.agree(all);
        return new ExpertKnowledge(all, avoided, withdrawn, whole, examples, given, forecast);
    }

    /** With more sets of columns for the screens to avoid. */
    public ExpertKnowledge avoiding(VetoedColumns vetoed) {
        Set<Set<String>> more = new HashSet<>(avoided);
        more.addAll(vetoed.columns());
        return new ExpertKnowledge(List.copyOf(facts), more, withdrawn, whole, examples, given, forecast);
    }

    /** The search no longer uses these hints. Other facts may still name their columns. */
    public ExpertKnowledge without(List<Hint> failed) {
        Set<Hint> more = new HashSet<>(withdrawn);
        more.addAll(failed);
        return new ExpertKnowledge(List.copyOf(facts), avoided, more, whole, examples, given, forecast);
    }

    /** Oldest first. */
    public Set<Knowledge> facts() {
        return facts;
    }

    /** Those that the search uses. */
    public List<Hint> hints() {
        return soft.hints();
    }

    /** With those that were withdrawn. */
    public List<Hint> allHints() {
        return soft.all();
    }

    public Layout layout() {
        return layout;
    }

    /** The facts that are always obeyed. */
    public List<Knowledge> hard() {
        Set<Knowledge> hinted =
                allHints().stream().flatMap(hint -> hint.facts().stream()).collect(Collectors.toSet());
        return facts.stream().filter(fact -> !hinted.contains(fact)).toList();
    }

    /** Whether a hard fact gave a feature its form: its order, its cuts, its values, its direction or its images. */
    public boolean shaped(Knowledge fact, Candidate feature) {
        return fact instanceof Invariant
                || ((fact instanceof Order
                                || fact instanceof Cuts
                                || fact instanceof Monotone
                                || fact instanceof Positive
                                || fact instanceof Special)
                        && feature.columns()
                                .containsAll(term(fact.columns().get(0)).columns()));
    }

    /** How many of the training rows break a fact. Special codes do not. */
    public long breaches(Positive fact) {
        Term beneath = term(fact.column()).parts().get(0);
        return Math.round(IntStream.range(0, whole.rows())
                .filter(row ->
                        PlainEvaluator.value(beneath, whole.inputs().row(row)) instanceof Double number && number <= 0)
                .mapToDouble(row -> whole.counts()[row])
                .sum());
    }

    /** Throws a {@link KnowledgeException} if hard knowledge rules out that the target is in proportion to a column. */
    public void check(Exposure exposure) {
        Stream<Knowledge> against = Knowledge.only(Falling.class, hard()).stream()
                .filter(fact -> fact.column().equals(exposure.column()))
                .map(Knowledge.class::cast);
        hard.broken(exposure.line(examples).feature()).or(against::findFirst).ifPresent(fact -> {
            throw new KnowledgeException(
                    fact,
                    fact.describe() + ", but --exposure says that " + exposure.describe() + ". Remove one of them.");
        });
    }

    /** Whether there is an input or derived column of this name. */
    public boolean knows(String column) {
        return everything.contains(column) || names.derived(column);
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
                .filter(term -> hard.ban(List.of(term)).isEmpty() && names.usable(term))
                .map(term -> new Candidate(
                        HintTables.whole(List.of(term), evaluation.study()), Level.PATTERN, "pls0", evaluation))
                .toList();
    }

    /** The hard knowledge that a candidate breaks: one fact, or none. */
    public List<Knowledge> violations(Candidate candidate) {
        return hard.broken(candidate.feature()).stream().toList();
    }

    /** The nearest candidates to a refused one that might pass. */
    public List<Candidate> mended(Candidate refused, Evaluation evaluation) {
        return new CandidateRepair(hard, forecast, names).of(refused, evaluation);
    }

    /** Whether a refusal rules out the candidate's structure too. It does not if the candidate only lacks its images under an invariant. */
    public boolean displaces(Candidate refused) {
        Structure source = refused.source();
        return source != null
                && source.superposition().feature().equals(refused.feature())
                && (hard.brokenByMembers(refused.feature()).isPresent()
                        || hard.broken(refused.feature()).isEmpty());
    }

    /** The sets of columns, not yet avoided, whose every candidate was vetoed. Hard knowledge is left out, since the screens obey it already. */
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

    /** The operator of a Symmetry hint: with images that count for, and with images that count against. */
    public List<Operator> operators(Hint symmetry) {
        return named.stream()
                .filter(operator -> operator.name().equals(symmetry.name()))
                .flatMap(operator -> operator.operators().stream())
                .toList();
    }

    @Override
    public List<Term> primitives(List<Term> inputs) {
        Stream<Term> own = inputs.stream()
                .filter(input -> hard.ban(input.columns()).isEmpty())
                .map(input -> input.columns().iterator().next())
                .flatMap(column -> Stream.concat(Stream.of(term(column)), names.codes(column).stream()));
        return Stream.concat(own, soft.terms("Derived", "Propose", "Motif", "ValueGroup"))
                .toList();
    }

    @Override
    public boolean names(List<String> columns) {
        return Stream.of(
                        facts.stream()
                                .filter(fact -> !(fact instanceof Forbid))
                                .flatMap(fact -> fact.columns().stream()),
                        hints().stream().flatMap(hint -> hint.columns().stream()),
                        named.stream().flatMap(operator -> operator.forwards().moved().stream()))
                .flatMap(some -> some)
                .anyMatch(Set.copyOf(columns)::contains);
    }

    @Override
    public boolean allowsWhole(String sequence, List<String> places) {
        return allows(Set.of(sequence)) && places.stream().noneMatch(place -> forecast.refuses(Set.of(place)));
    }

    @Override
    public boolean defines(Feature feature) {
        List<Member> members = feature.members();
        return members.size() == 1
                && members.get(0).axes().size() == 1
                && defined.contains(members.get(0).axes().get(0));
    }

    @Override
    public boolean joins(Feature feature) {
        return hints().stream()
                .anyMatch(hint -> hint.kind().equals("Together")
                        && feature.members().equals(List.of(new Member(hint.terms(), 1))));
    }

    @Override
    public List<List<Term>> alike() {
        Stream<List<Term>> rings = Stream.concat(named.stream(), hard.invariants().operators().stream())
                .flatMap(operator -> operator.rings().stream())
                .map(ring -> ring.stream().map(this::term).toList());
        return Stream.concat(
                        sets().map(set -> SoftKnowledge.commensurate(set.terms(), examples.inputs(), FEW_VALUES)),
                        rings.map(ring -> SoftKnowledge.commensurate(ring, examples.inputs(), Integer.MAX_VALUE)))
                .toList();
    }

    private Stream<Hint> sets() {
        return hints().stream().filter(hint -> hint.kind().equals("Alike"));
    }

    /** A value group, a proposed count or an order is a unit of its own, so that it shares a scale with nothing else. */
    @Override
    public String unit(Term term) {
        String view =
                term instanceof Term.Named own && (own.of() instanceof Term.OneOf || own.of() instanceof Term.Count)
                        ? " is " + own.name()
                        : term instanceof Term.Rank rank ? " in " + rank.order() : "";
        return hard.units().of(term) + view;
    }

    @Override
    public double @Nullable [] cuts(Term term) {
        return hard.cuts(term);
    }

    /** A search may pass through vetoed columns if the set of all columns is not vetoed, since some larger set may then be allowed. */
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
    public boolean computes(Term axis) {
        Feature table = new Feature(List.of(Region.of()), List.of(Member.of(axis)));
        return hard.brokenByMembers(table).isEmpty() && (axis.columns().size() < 2 || !forecast.refuses(table));
    }

    @Override
    public double discount(Term term) {
        return preferred.contains(term) ? DISCOUNT : 0;
    }

    @Override
    public List<Operator> operators() {
        return Stream.concat(
                        hints().stream()
                                .filter(hint -> hint.kind().equals("Symmetry"))
                                .flatMap(hint -> operators(hint).stream()),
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
