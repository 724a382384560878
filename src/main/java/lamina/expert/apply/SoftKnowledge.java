package lamina.expert.apply;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.expert.AboutColumn;
import lamina.expert.Alike;
import lamina.expert.Derived;
import lamina.expert.Knowledge;
import lamina.expert.KnowledgeException;
import lamina.expert.Motif;
import lamina.expert.Position;
import lamina.expert.Prefer;
import lamina.expert.Propose;
import lamina.expert.Together;
import lamina.expert.ValueGroup;
import lamina.fit.bins.Layout;
import lamina.model.InputColumn;
import lamina.model.PlainEvaluator;
import lamina.model.Term;
import lamina.model.window.WeightTable;
import lamina.table.Names;
import lamina.table.Table;
import lamina.table.TextColumn;

/** Gathers the soft facts into hints, and says what they add to the search. Hard knowledge wins over them. */
final class SoftKnowledge {
    private static final int SAMPLED_ROWS = 300;

    private final NameResolver names;
    private final HardKnowledge hard;
    private final List<Hint> hints = new ArrayList<>();
    private final List<Hint> used;

    SoftKnowledge(
            List<Knowledge> facts,
            NameResolver names,
            HardKnowledge hard,
            List<NamedOperator> operators,
            Set<Hint> withdrawn) {
        this.names = names;
        this.hard = hard;
        Knowledge.grouped(Derived.class, facts, Derived::name)
                .forEach((name, own) -> add("Derived", name, own, List.of(names.term(own.get(0), name))));
        Knowledge.only(Propose.class, facts)
                .forEach(fact -> add("Propose", fact.name(), List.of(fact), List.of(names.defined(fact))));
        Knowledge.only(Motif.class, facts).forEach(fact -> add("Motif", fact.name(), List.of(fact), readings(fact)));
        Knowledge.grouped(ValueGroup.class, facts, ValueGroup::name)
                .forEach((name, own) -> add("ValueGroup", name, own, views(name, own)));
        Knowledge.grouped(Prefer.class, facts, Prefer::column)
                .forEach((name, own) -> add("Prefer", name, own, terms(own)));
        Knowledge.grouped(Together.class, facts, Together::set)
                .forEach((name, own) -> add("Together", name, own, terms(own)));
        Knowledge.grouped(Alike.class, facts, Alike::set).forEach((name, own) -> add("Alike", name, own, alike(own)));
        operators.forEach(operator -> add("Symmetry", operator.name(), operator.facts(), List.of()));
        Knowledge.grouped(Position.class, facts, fact -> "")
                .forEach((name, own) -> add("Position", name, own, List.of()));
        used = hints.stream().filter(hint -> !withdrawn.contains(hint)).toList();
    }

    /** The layout that the Position facts give, or else the one from the command line. */
    static Layout layout(List<Knowledge> facts, NameResolver names, Layout given) {
        List<Position> positions = new ArrayList<>(Knowledge.only(Position.class, facts));
        positions.sort(Comparator.comparing(position -> names.position(position.column())));
        Map<String, InputColumn.Place> places = new LinkedHashMap<>();
        for (Position position : positions) {
            if (!given.isEmpty()) {
                throw new KnowledgeException(
                        position,
                        "Position gives a layout, but --layout or --sequence has given one already. Keep one of them.");
            }
            places.put(names.input(position, position.column()).name(), position.place());
        }
        return places.isEmpty() ? given : new Layout(places);
    }

    private void add(String kind, String name, List<? extends Knowledge> facts, List<Term> terms) {
        List<Term> usable = terms.stream()
                .filter(term -> hard.ban(List.of(term)).isEmpty() && names.usable(term))
                .toList();
        Optional<Knowledge> onAll = kind.equals("Together") ? hard.ban(usable) : Optional.empty();
        List<Knowledge> bans = Stream.concat(
                        terms.stream().flatMap(term -> hard.ban(List.of(term)).stream()), onAll.stream())
                .distinct()
                .toList();
        hints.add(new Hint(kind, name, facts, onAll.isEmpty() ? usable : List.of(), bans));
    }

    /** If hard knowledge rules out one way to read the strands, the other is the whole motif. */
    private List<Term> readings(Motif motif) {
        List<Term> all = MotifCounting.readings(motif, names);
        List<Term> allowed =
                all.stream().filter(term -> hard.ban(List.of(term)).isEmpty()).toList();
        return allowed.isEmpty() ? all : allowed;
    }

    /** In the order of the file, and then of the facts. */
    private List<Term> terms(List<? extends AboutColumn> facts) {
        return facts.stream()
                .sorted(Comparator.comparing(fact -> names.position(fact.column())))
                .map(fact -> names.term(fact, fact.column()))
                .toList();
    }

    private List<Term> alike(List<Alike> set) {
        Alike first = set.get(0);
        for (Alike fact : set) {
            if (names.text(names.term(fact, fact.column())) != names.text(names.term(first, first.column()))) {
                throw new KnowledgeException(
                        fact,
                        Names.quote(fact.column()) + " and " + Names.quote(first.column())
                                + " cannot be alike, since one is text and the other a number. See --type.");
            }
        }
        return terms(set);
    }

    /** A value group as each column that holds one of its values sees it; a sequence, by its share of the letters. */
    private List<Term> views(String name, List<ValueGroup> group) {
        List<String> known = names.texts();
        List<String> values = group.stream()
                .map(fact -> NameResolver.value(fact, fact.value(), known, "a value of any text column"))
                .distinct()
                .toList();
        Set<String> unaligned = names.sequences().stream()
                .filter(sequence -> sequence.shortest() < sequence.longest())
                .flatMap(sequence -> names.places(sequence).stream())
                .collect(Collectors.toSet());
        Stream<Term> shares = names.sequences().stream()
                .filter(sequence -> !Collections.disjoint(sequence.letters(), values))
                .map(sequence -> new Term.Named(
                        "share of " + name,
                        WeightTable.share(
                                new Term.Input(sequence.name()),
                                sequence.letters().stream()
                                        .filter(values::contains)
                                        .toList())));
        Stream<Term> tests = names.inputs().stream()
                .filter(column -> column instanceof TextColumn text
                        && !unaligned.contains(text.name())
                        && text.values().stream().anyMatch(values::contains))
                .<Term>map(column -> new Term.Named(name, new Term.OneOf(new Term.Input(column.name()), values)));
        return Stream.concat(shares, tests).toList();
    }

    List<Hint> hints() {
        return used;
    }

    List<Hint> all() {
        return hints;
    }

    Stream<Term> terms(String... kinds) {
        return used.stream()
                .filter(hint -> List.of(kinds).contains(hint.kind()))
                .flatMap(hint -> hint.terms().stream());
    }

    /**
     * Those of some terms whose values are close enough to the first one's to share its scale. A wrong set that put ages
     * and incomes on one scale would blur both.
     */
    static List<Term> commensurate(List<Term> terms, Table rows, int mostValues) {
        List<List<Object>> samples = terms.stream()
                .map(term -> IntStream.range(0, Math.min(rows.rows(), SAMPLED_ROWS))
                        .mapToObj(i -> PlainEvaluator.value(
                                term, rows.row((int) ((long) i * rows.rows() / Math.min(rows.rows(), SAMPLED_ROWS)))))
                        .filter(Objects::nonNull)
                        .toList())
                .toList();
        return IntStream.range(0, terms.size())
                .filter(i ->
                        new HashSet<>(samples.get(i)).size() <= mostValues && overlap(samples.get(0), samples.get(i)))
                .mapToObj(terms::get)
                .toList();
    }

    private static boolean overlap(List<Object> one, List<Object> other) {
        if (one.isEmpty() || other.isEmpty() || one.get(0) instanceof String || other.get(0) instanceof String) {
            return !Collections.disjoint(new HashSet<>(one), other);
        }
        DoubleSummaryStatistics a = one.stream().mapToDouble(Double.class::cast).summaryStatistics();
        DoubleSummaryStatistics b =
                other.stream().mapToDouble(Double.class::cast).summaryStatistics();
        return 3 * (Math.min(a.getMax(), b.getMax()) - Math.max(a.getMin(), b.getMin()))
                >= Math.max(a.getMax(), b.getMax()) - Math.min(a.getMin(), b.getMin());
    }
}
