package lamina.expert.apply;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.expert.AboutColumn;
import lamina.expert.Definition;
import lamina.expert.Derived;
import lamina.expert.Knowledge;
import lamina.expert.KnowledgeException;
import lamina.expert.Motif;
import lamina.expert.Order;
import lamina.expert.Positive;
import lamina.expert.Propose;
import lamina.expert.Special;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.window.WeightTable;
import lamina.table.Categories;
import lamina.table.Column;
import lamina.table.Examples;
import lamina.table.Names;
import lamina.table.NumberColumn;
import lamina.table.SequenceColumn;
import lamina.table.Sequences;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/** Looks up the columns, values and classes that an expert names. A wrong name gets a {@link KnowledgeException}. */
public final class NameResolver {
    private static final int MOST_PARTS = 2000;
    private static final Set<Op> TESTS = Set.of(Op.LESS, Op.AT_MOST, Op.EQUAL, Op.AND, Op.OR, Op.NOT);
    private static final Region HOLDS = Region.of(new Condition.Between(0, 0.0, null, false));

    private final Examples data;
    private final Map<String, Column> inputs = new LinkedHashMap<>();
    private final Map<String, Integer> positions = new HashMap<>();
    private final Map<String, List<Definition>> definitions;
    private final Map<String, Term> terms = new HashMap<>();
    private final Map<String, List<Term>> codes = new LinkedHashMap<>();
    private final Set<String> defining = new HashSet<>();

    public NameResolver(Examples data, List<Knowledge> facts) {
        this.data = data;
        for (Column column : data.inputs().columns()) {
            positions.put(column.name(), inputs.size());
            inputs.put(column.name(), column);
        }
        definitions = Knowledge.grouped(Definition.class, facts, Definition::name);
        for (Definition derived : Knowledge.only(Definition.class, facts)) {
            if (inputs.containsKey(derived.name())
                    || derived.name().equals(data.target().name())) {
                throw new KnowledgeException(
                        derived,
                        "there is a column " + Names.quote(derived.name())
                                + " already. Give the new one another name.");
            }
        }
        Knowledge.only(Order.class, facts).forEach(order -> terms.put(order.column(), rank(order)));
        Knowledge.grouped(Special.class, facts, Special::column).values().forEach(this::setCodesApart);
        Knowledge.grouped(Positive.class, facts, Positive::column)
                .forEach((name, same) -> terms.put(name, Term.Apply.of(Op.POSITIVE, amount(same.get(0)))));
    }

    private void setCodesApart(List<Special> facts) {
        Term column = amount(facts.get(0));
        List<Term> numbers = facts.stream()
                .flatMap(fact -> Consistency.codes(fact).stream())
                .distinct()
                .sorted()
                .<Term>map(Term.Constant::new)
                .toList();
        String name = facts.get(0).column();
        codes.put(
                name,
                numbers.stream()
                        .<Term>map(code -> Term.Apply.of(Op.EQUAL, column, code))
                        .toList());
        terms.put(
                name,
                new Term.Apply(
                        Op.EXCEPT,
                        Stream.concat(Stream.of(column), numbers.stream()).toList()));
    }

    /** The input column of numbers that a fact is about. */
    private Term amount(AboutColumn fact) {
        if (!(input(fact, fact.column()) instanceof NumberColumn)) {
            throw new KnowledgeException(
                    fact,
                    Names.quote(fact.column()) + " is text, and "
                            + fact.getClass().getSimpleName() + " needs a column of numbers. See --type.");
        }
        return term(fact, fact.column());
    }

    /** For each special code of a column, the test that the column holds it. */
    List<Term> codes(String column) {
        return codes.getOrDefault(column, List.of());
    }

    /** Those of all columns. */
    Set<Term> codes() {
        return codes.values().stream().flatMap(List::stream).collect(Collectors.toSet());
    }

    /** An input column; a derived one will not do. */
    public Column input(Object fact, String name) {
        Column column = inputs.get(name);
        if (column == null) {
            throw definitions.containsKey(name)
                    ? new KnowledgeException(
                            fact,
                            Names.quote(name)
                                    + " is a derived column, and only an input column will do here. Name the columns that it reads.")
                    : unknown(fact, name, inputs.keySet());
        }
        return column;
    }

    /** An input or derived column as the search sees it: an ordered text is its rank, and a number lacks the values that are no amounts. */
    Term term(Object fact, String name) {
        List<Definition> definition = definitions.get(name);
        if (definition != null && !terms.containsKey(name)) {
            terms.put(name, defined(definition.get(0)));
        } else if (definition == null && !inputs.containsKey(name)) {
            throw unknown(
                    fact,
                    name,
                    Stream.concat(inputs.keySet().stream(), definitions.keySet().stream())
                            .toList());
        } else if (inputs.get(name) instanceof SequenceColumn) {
            throw new KnowledgeException(
                    fact,
                    Names.quote(name)
                            + " is a sequence, which is neither a number nor a category. Name a Motif, one of its places such as "
                            + Names.quote(name + "_1") + ", or a column derived with length(...) or count(...).");
        }
        return terms.getOrDefault(name, new Term.Input(name));
    }

    /** A column that must be a number, or a text with an order. */
    Term number(Object fact, String name) {
        Term term = term(fact, name);
        if (text(term)) {
            throw new KnowledgeException(
                    fact,
                    Names.quote(name) + " is text, which has no order here. Give it one with Order(" + Names.quote(name)
                            + ", [...]).");
        }
        return term;
    }

    /** The input column of this name in any letter case, or else the name as it is. */
    public String inAnyCase(String name) {
        return inputs.keySet().stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .orElse(name);
    }

    public boolean derived(String name) {
        return definitions.containsKey(name);
    }

    boolean text(Term term) {
        return term instanceof Term.Input input && inputs.get(input.column()) instanceof TextColumn;
    }

    /** Whether the term reads no column that was set aside, such as an ID. */
    boolean usable(Term term) {
        return term.columns().stream().noneMatch(data.setAside()::containsKey);
    }

    /** The number of classes; 0 for a numeric target. */
    int outcomes() {
        return data.target() instanceof TextColumn classes ? classes.values().size() : 0;
    }

    /** A column's place in the file, on which ties break. */
    int position(String column) {
        return positions.getOrDefault(column, positions.size());
    }

    Collection<Column> inputs() {
        return inputs.values();
    }

    /** Every value of a text column. */
    public List<String> texts() {
        return inputs.values().stream()
                .flatMap(column -> column instanceof TextColumn text ? text.values().stream() : Stream.empty())
                .distinct()
                .toList();
    }

    /** A class as the data spell it; or the name of a numeric target. */
    String outcome(Object fact, Object label) {
        String target = data.target().name();
        if (data.target() instanceof TextColumn classes) {
            return value(fact, label, classes.values(), "a class of " + Names.quote(target));
        } else if (!target.equals(label)) {
            throw new KnowledgeException(
                    fact,
                    "the target is a number, so it has no class " + Knowledge.spell(label) + ". Write its name, "
                            + Names.quote(target) + ".");
        }
        return target;
    }

    /** A value as the data spell it. */
    static String value(Object fact, @Nullable Object value, List<String> known, String what) {
        String text = value instanceof String plain ? plain : Knowledge.spell(value);
        int code = new Categories(known).code(text);
        if (code == Categories.UNSEEN) {
            throw new KnowledgeException(
                    fact, Names.quote(text) + " is not " + what + ". " + Names.suggest(text, known));
        }
        return known.get(code);
    }

    private KnowledgeException unknown(Object fact, String name, Collection<String> known) {
        return new KnowledgeException(
                fact,
                name.equals(data.target().name())
                        ? Names.quote(name) + " is the target, not an input column."
                        : data.setAside().containsKey(name)
                                ? Names.quote(name) + " is not an input column, since it was "
                                        + data.setAside().get(name) + ". Leave it out there, or here."
                                : "there is no input column " + Names.quote(name) + ". " + Names.suggest(name, known));
    }

    private Term rank(Order order) {
        String name = Names.quote(order.column());
        if (!(input(order, order.column()) instanceof TextColumn column)) {
            throw new KnowledgeException(
                    order,
                    name
                            + (input(order, order.column()) instanceof SequenceColumn
                                    ? " is a sequence, which has no order."
                                    : " is a number, and has its order already. To reorder it, read it with --type "
                                            + order.column() + "=text."));
        }
        List<String> values = order.values().stream()
                .map(value -> value(order, value, column.values(), "a value of " + name))
                .toList();
        List<String> absent = column.values().stream()
                .filter(value -> !values.contains(value))
                .toList();
        if (!absent.isEmpty() || values.size() > column.values().size()) {
            throw new KnowledgeException(
                    order,
                    "the order of " + name
                            + (absent.isEmpty() ? " repeats a value" : " leaves out " + Names.list(absent))
                            + ". List each value once.");
        }
        return new Term.Rank(new Term.Input(column.name()), values);
    }

    /** The column that a fact defines, under its name. */
    Term defined(Definition derived) {
        if (!defining.add(derived.name())) {
            throw new KnowledgeException(
                    derived, "the derived column " + Names.quote(derived.name()) + " depends on itself.");
        }
        Term term = derived instanceof Derived column
                ? bound(column, parse(column, column.expression()))
                : derived instanceof Motif motif
                        ? MotifCounting.counts(motif, sequences()).get(0)
                        : count((Propose) derived);
        defining.remove(derived.name());
        if (size(term) > MOST_PARTS) {
            throw new KnowledgeException(
                    derived,
                    "written out, " + Names.quote(derived.name()) + " has more than " + MOST_PARTS
                            + " parts. Make it shorter.");
        }
        return new Term.Named(derived.name(), term);
    }

    List<SequenceColumn> sequences() {
        return inputs.values().stream()
                .filter(SequenceColumn.class::isInstance)
                .map(SequenceColumn.class::cast)
                .toList();
    }

    /** The columns that each hold one place of a sequence. */
    List<String> places(SequenceColumn sequence) {
        return Sequences.places(data.inputs(), sequence.name());
    }

    private SequenceColumn sequence(Definition fact, Term read) {
        String name = read.columns().iterator().next();
        if (!(input(fact, name) instanceof SequenceColumn sequence)) {
            throw new KnowledgeException(
                    fact,
                    "length and count read a sequence, and " + Names.quote(name)
                            + " is none. Name it with --sequence.");
        }
        return sequence;
    }

    /** The conditions go in the order of their columns, since the order in which a rule collects them means nothing. */
    private Term count(Propose proposal) {
        List<Member> conditions = proposal.conditions().stream()
                .map(text -> Member.of(condition(proposal, String.valueOf(text))))
                .sorted(Comparator.comparing(
                        member -> position(member.columns().iterator().next())))
                .toList();
        return new Term.Count(new Feature(List.of(HOLDS), conditions), 0);
    }

    private Term parse(Definition fact, String text) {
        Set<String> columns = new HashSet<>(inputs.keySet());
        columns.addAll(definitions.keySet());
        return Expression.parse(fact, text, columns);
    }

    /** A test, or a column of 0s and 1s. */
    private Term condition(Propose proposal, String text) {
        Term parsed = parse(proposal, text);
        Term term = text(parsed) ? parsed : bound(proposal, parsed);
        if (test(term)) {
            return term;
        } else if (term instanceof Term.Input input
                && inputs.get(input.column()) instanceof NumberColumn column
                && Arrays.stream(column.numbers()).allMatch(value -> value == 0 || value == 1 || Double.isNaN(value))) {
            return Term.Apply.of(Op.LESS, new Term.Constant(0), term);
        }
        throw new KnowledgeException(
                proposal,
                Names.quote(text) + " is neither true nor false, so " + Names.quote(proposal.name())
                        + " cannot count it. Compare it with something, as in " + text
                        + (text(term) ? " == 'yes'." : " > 0."));
    }

    private static boolean test(Term term) {
        return term instanceof Term.Named named
                ? test(named.of())
                : term instanceof Term.OneOf || (term instanceof Term.Apply apply && TESTS.contains(apply.op()));
    }

    private static int size(Term term) {
        return 1 + term.parts().stream().mapToInt(NameResolver::size).sum();
    }

    /** A parsed expression with its names looked up. Texts may only be tested for equality. */
    private Term bound(Definition derived, Term parsed) {
        if (parsed instanceof Term.Input input) {
            return number(derived, input.column());
        } else if (parsed instanceof Term.Named pattern) {
            return MotifPattern.of(derived, pattern.name()).count(sequence(derived, pattern), false);
        } else if (parsed instanceof Term.Pooled) {
            return WeightTable.length(new Term.Input(sequence(derived, parsed).name()));
        } else if (parsed instanceof Term.Apply test
                && test.op() == Op.EQUAL
                && (codes().contains(test)
                        || codes().contains(Term.Apply.of(
                                Op.EQUAL, test.args().get(1), test.args().get(0))))) {
            return test.args().get(0) instanceof Term.Input
                    ? test
                    : Term.Apply.of(Op.EQUAL, test.args().get(1), test.args().get(0));
        } else if (parsed instanceof Term.OneOf test) {
            String value = test.values().get(0);
            if (test.of() instanceof Term.Input input && input(derived, input.column()) instanceof TextColumn column) {
                return new Term.OneOf(
                        input,
                        List.of(value(derived, value, column.values(), "a value of " + Names.quote(column.name()))));
            }
            throw new KnowledgeException(derived, "only a text column can equal the text " + Names.quote(value) + ".");
        } else if (parsed instanceof Term.Apply apply
                && !(apply.op() == Op.EQUAL && apply.args().stream().allMatch(this::text))) {
            return new Term.Apply(
                    apply.op(),
                    apply.args().stream().map(arg -> bound(derived, arg)).toList());
        }
        return parsed;
    }
}
