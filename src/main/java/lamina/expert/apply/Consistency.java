package lamina.expert.apply;

import java.lang.reflect.RecordComponent;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import lamina.expert.AboutColumn;
import lamina.expert.Alike;
import lamina.expert.Apart;
import lamina.expert.Cuts;
import lamina.expert.Definition;
import lamina.expert.Derived;
import lamina.expert.Forbid;
import lamina.expert.Invariant;
import lamina.expert.Knowledge;
import lamina.expert.KnowledgeException;
import lamina.expert.Monotone;
import lamina.expert.Motif;
import lamina.expert.Order;
import lamina.expert.Position;
import lamina.expert.Prefer;
import lamina.expert.Propose;
import lamina.expert.Special;
import lamina.expert.Swap;
import lamina.expert.Symmetry;
import lamina.expert.Together;
import lamina.expert.Unit;
import lamina.table.Names;
import org.jspecify.annotations.Nullable;

/** The checks on an expert's facts that need no data. Each throws a {@link KnowledgeException}. */
public final class Consistency {
    private static final int MOST_TOGETHER = 10;

    private Consistency() {}

    /** Each fact by itself. */
    public static void wellFormed(List<Knowledge> facts) {
        facts.forEach(Consistency::alone);
    }

    /** The facts that were given before the search, together. */
    public static void check(List<Knowledge> facts) {
        agree(facts);
        single(Propose.class, facts, Propose::name, fact -> new HashSet<>(fact.conditions()));
        Set<Knowledge> all = new HashSet<>(facts);
        for (Knowledge fact : facts) {
            if ((fact instanceof Prefer || fact instanceof Together)
                    && all.contains(new Forbid(fact.columns().get(0)))) {
                throw KnowledgeException.contradiction(
                        fact, new Forbid(fact.columns().get(0)));
            }
        }
        Knowledge.grouped(Alike.class, facts, Alike::set).forEach(Consistency::several);
        Knowledge.grouped(Together.class, facts, Together::set).forEach((name, set) -> {
            several(name, set);
            set.forEach(one -> set.stream()
                    .map(other -> new Apart(one.column(), other.column()))
                    .filter(all::contains)
                    .forEach(apart -> {
                        throw KnowledgeException.contradiction(one, apart);
                    }));
        });
    }

    /**
     * What must hold during the search too. A rule that fires then cannot know what the search will find, so its set may
     * still be growing, its proposal may be revised, and what hard knowledge rules out is simply not tried.
     */
    static void agree(List<Knowledge> facts) {
        single(Order.class, facts, Order::column, order -> Knowledge.spell(order.values()));
        single(Cuts.class, facts, Cuts::column, Consistency::thresholds);
        single(Unit.class, facts, Unit::column, Unit::unit);
        single(Definition.class, facts, Definition::name, Object::getClass);
        single(Derived.class, facts, Derived::name, Expression::parse);
        single(Motif.class, facts, Motif::name, Motif::pattern);
        single(Position.class, facts, Position::column, Position::place);
        single(Position.class, facts, Position::place, Position::column);
        single(Monotone.class, facts, fact -> List.of(fact.column(), fact.outcome()), Monotone::sign);
        single(Symmetry.class, facts, step -> List.of(step.name(), step.from()), Symmetry::to);
        single(Symmetry.class, facts, step -> List.of(step.name(), step.to()), Symmetry::from);
        single(Swap.class, facts, step -> List.of(step.name(), step.from()), Swap::to);
        single(Swap.class, facts, step -> List.of(step.name(), step.to()), Swap::from);
        single(Invariant.class, facts, Invariant::operator, fact -> new HashSet<>(fact.classes()));
        Knowledge.grouped(Together.class, facts, Together::set).forEach((name, set) -> {
            if (set.size() > MOST_TOGETHER) {
                throw new KnowledgeException(
                        set.get(0),
                        "the set " + Names.quote(name) + " has " + set.size() + " columns, but at most " + MOST_TOGETHER
                                + " can be tried together. Split it, or use Alike or Prefer.");
            }
        });
    }

    /** Facts with one key must agree. */
    private static <T> void single(
            Class<T> type, List<? extends Knowledge> facts, Function<T, Object> key, Function<T, Object> claim) {
        for (List<T> same : Knowledge.grouped(type, facts, key).values()) {
            Object first = claim.apply(same.get(0));
            for (T fact : same) {
                if (!claim.apply(fact).equals(first)) {
                    throw KnowledgeException.contradiction(fact, same.get(0));
                }
            }
        }
    }

    private static List<Double> numbers(Knowledge fact, List<?> values, String example) {
        List<Double> numbers = values.stream()
                .map(value -> value instanceof Number number ? number.doubleValue() + 0.0 : Double.NaN)
                .toList();
        if (numbers.isEmpty() || numbers.size() > 100 || !numbers.stream().allMatch(Double::isFinite)) {
            throw new KnowledgeException(
                    fact,
                    fact.getClass().getSimpleName() + " takes a list of 1 to 100 numbers, such as " + example
                            + ", and not " + Knowledge.spell(values) + ".");
        }
        return numbers;
    }

    static List<Double> codes(Special special) {
        return numbers(special, special.codes(), "[-9, 999]");
    }

    /** In rising order. */
    static List<Double> thresholds(Cuts cuts) {
        List<Double> numbers = numbers(cuts, cuts.thresholds(), "[18, 65]");
        if (!numbers.equals(numbers.stream().sorted().distinct().toList())) {
            throw new KnowledgeException(
                    cuts,
                    "the thresholds " + Knowledge.spell(cuts.thresholds())
                            + " do not rise. List each once, least first, with no comma between thousands.");
        }
        return numbers;
    }

    private static void several(String name, List<? extends AboutColumn> set) {
        if (set.size() == 1) {
            throw new KnowledgeException(
                    set.get(0),
                    "the set " + Names.quote(name) + " holds only "
                            + Names.quote(set.get(0).column()) + ". Add another column under exactly the same name.");
        }
    }

    private static void alone(Knowledge fact) {
        for (RecordComponent part : fact.getClass().getRecordComponents()) {
            Object value = read(part, fact);
            if (value == null || value.toString().isBlank()) {
                throw new KnowledgeException(
                        fact, fact.getClass().getSimpleName() + " was given no " + part.getName() + ".");
            }
        }
        if (fact instanceof Apart apart && apart.column().equals(apart.other())) {
            throw new KnowledgeException(
                    fact,
                    Names.quote(apart.column())
                            + " cannot be kept apart from itself. Name two different columns, or use Forbid.");
        } else if (fact instanceof Special special) {
            codes(special);
        } else if (fact instanceof Motif motif) {
            MotifPattern.of(motif, motif.pattern());
        } else if (fact instanceof Propose proposal) {
            conditions(proposal);
        } else if (fact instanceof Invariant invariant
                && !invariant.classes().isEmpty()
                && (invariant.classes().size() != 2 || new HashSet<>(invariant.classes()).size() != 2)) {
            throw new KnowledgeException(
                    fact, "Invariant takes an operator alone, or an operator and two different classes.");
        }
    }

    private static void conditions(Propose proposal) {
        if (proposal.conditions().isEmpty()) {
            throw new KnowledgeException(
                    proposal,
                    Names.quote(proposal.name()) + " has no conditions to count. If the rule collects them, let it fire"
                            + " only when it has some: end the accumulate with `; $list.size > 0`.");
        }
        for (Object condition : proposal.conditions()) {
            if (!(condition instanceof String text)) {
                throw new KnowledgeException(
                        proposal,
                        "each condition of Propose is a text in quotes, such as \"age > 60\", and not "
                                + Knowledge.spell(condition) + ".");
            }
            Expression.parse(proposal, text);
        }
    }

    private static @Nullable Object read(RecordComponent part, Knowledge fact) {
        try {
            return part.getAccessor().invoke(fact);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("facts are public records", e);
        }
    }
}
