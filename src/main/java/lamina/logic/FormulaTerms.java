package lamina.logic;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import lamina.fit.Proposal;
import lamina.fit.Screening;
import lamina.fit.WholeTables;
import lamina.fit.bins.Literal;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.wording.Wording;
import lamina.mrp.Blocks;

/** Puts formulas into the language of features. Each inner part gets a name, which no other part of this spelling has. */
public final class FormulaTerms {
    private static final int LETTERS = 26;
    private static final int MOST_OPENED = 4;
    private static final Condition TRUE = new Condition.Exactly(0, 1);

    private final Screening screening;
    private final String noun;
    private final String suffix;
    private final Map<Term, Term> named = new HashMap<>();

    /** Parts are called "NOUN A", "NOUN B" and so on, with the round's number after the letter from round 2 on. */
    public FormulaTerms(Screening screening, String noun, int round) {
        this.screening = screening;
        this.noun = noun;
        this.suffix = round == 1 ? "" : Integer.toString(round);
    }

    /** A formula in words, with its parts opened; or, if it is long, the axes that it reads. */
    public static String words(Contrast contrast, Formula formula) {
        int nodes = nodes(formula);
        return nodes <= MOST_OPENED
                ? Wording.of(
                        new FormulaTerms(contrast.screening(), "", 1).statement(plainer(contrast.sample(), formula)))
                : "a formula of " + nodes + " operations on "
                        + Wording.of(contrast.member(contrast.axes(formula.atoms())));
    }

    private static int nodes(Formula formula) {
        return formula.parts().isEmpty()
                ? 0
                : 1 + formula.parts().stream().mapToInt(FormulaTerms::nodes).sum();
    }

    /** The feature with one region, where the formula holds; nothing if the expert's knowledge does not welcome it. */
    public List<Proposal> proposal(Contrast contrast, Formula formula) {
        return screening.welcomes(contrast.axes(formula.atoms()))
                ? List.of(Proposal.of(
                        statement(plainer(contrast.sample(), formula)),
                        formula.cost() + screening.settings().number("feature-cost")))
                : List.of();
    }

    /** A formula and its negation make the same feature. Takes the one that reads better, or else the one that holds less often. */
    private static Formula plainer(ContrastSample sample, Formula formula) {
        Span span = formula.span();
        boolean needsNot = (formula.kind() == Formula.Kind.PARITY && !isEquality(formula))
                || span.modulus() > 0
                || span.least() > 0;
        int clumsiness = clumsiness(formula);
        boolean usual = 2
                        * SampleCell.of(sample.yes(), sample.no())
                                .within(formula.rows())
                                .size()
                > sample.size();
        boolean turn = needsNot ? formula.negated() : clumsiness == 0 ? usual : clumsiness > 0;
        return turn ? formula.not() : formula;
    }

    /** A table over the blocks. One count stands there as a number, so that each of its values has a utility. */
    public List<Proposal> table(Contrast contrast, Blocks blocks) {
        if (!screening.welcomes(contrast.axes(blocks.atoms()))) {
            return List.of();
        }
        Formula first = blocks.blocks().get(0);
        List<Term> axes = blocks.blocks().size() > 1
                ? blocks.blocks().stream()
                        .map(block -> part(plainer(contrast.sample(), block)))
                        .toList()
                : first.kind() == Formula.Kind.COUNT
                        ? List.of(quantity(
                                clumsiness(first.parts()) > 0 ? opposites(first.parts()) : first.parts(), first.span()))
                        : List.of();
        double cost = blocks.blocks().stream().mapToDouble(Formula::cost).sum()
                - FormulaCost.orders(axes.size())
                + screening.settings().number("feature-cost");
        return axes.isEmpty()
                ? List.of()
                : List.of(WholeTables.of(
                        List.of(new Member(axes, 1)), screening.study().variables(), Integer.MAX_VALUE, cost, false));
    }

    Feature statement(Formula formula) {
        Term term = term(formula);
        return term instanceof Term.Count count ? count.of() : test(TRUE, term);
    }

    private Term term(Formula formula) {
        List<Formula> parts = inOrder(formula.parts());
        boolean negated = formula.negated();
        return switch (formula.kind()) {
            case ATOM ->
                formula.literal()
                        .map(literal ->
                                holds(literal.on(0), formula.atom().axis().term()))
                        .orElseGet(() -> not(term(formula.not())));
            case AND ->
                new Term.Apply(
                        negated ? Op.OR : Op.AND,
                        parts.stream()
                                .map(part -> part(negated ? part.not() : part))
                                .toList());
            case PARITY -> parity(formula, parts);
            case COUNT -> count(parts, formula.span(), negated);
            case CHOICE -> choice(formula.parts(), negated);
        };
    }

    /** Atoms first, as their columns stand in the file. */
    private List<Formula> inOrder(List<Formula> parts) {
        return parts.stream()
                .sorted(Comparator.comparing((Formula part) -> !part.parts().isEmpty())
                        .thenComparingInt(this::position))
                .toList();
    }

    private int position(Formula formula) {
        return formula.parts().isEmpty()
                ? screening.axes().indexOf(formula.atom().axis())
                : formula.parts().stream().mapToInt(this::position).min().orElseThrow();
    }

    private Term part(Formula formula) {
        Term term = term(formula);
        if (formula.parts().isEmpty() || isEquality(formula) || noun.isEmpty()) {
            return term;
        }
        int number = named.size();
        String letters = Character.toString('A' + number % LETTERS).repeat(1 + number / LETTERS);
        return named.computeIfAbsent(term, unused -> new Term.Named(noun + " " + letters + suffix, term));
    }

    private Term choice(List<Formula> parts, boolean negated) {
        Term selector = part(parts.get(0));
        Term denied = selector instanceof Term.Named
                ? not(selector)
                : part(parts.get(0).not());
        return Term.Apply.of(
                Op.OR,
                Term.Apply.of(Op.AND, selector, part(negated ? parts.get(1).not() : parts.get(1))),
                Term.Apply.of(Op.AND, denied, part(negated ? parts.get(2).not() : parts.get(2))));
    }

    private static boolean isEquality(Formula formula) {
        return formula.kind() == Formula.Kind.PARITY
                && formula.parts().size() == 2
                && Formula.uniform(formula.parts())
                && Atom.twoValued(formula.parts().get(0).atom().axis().scale());
    }

    private Term parity(Formula formula, List<Formula> parts) {
        if (isEquality(formula)) {
            Term same = holds(
                    new Condition.Same(0, 1),
                    parts.get(0).atom().axis().term(),
                    parts.get(1).atom().axis().term());
            return formula.negated() ? same : not(same);
        }
        Term odd = new Term.Apply(Op.PARITY, parts.stream().map(this::part).toList());
        return formula.negated() ? not(odd) : odd;
    }

    /** Of a count and the count of the opposites, takes the one that reads better. */
    private Term count(List<Formula> parts, Span span, boolean negated) {
        int size = parts.size();
        List<Formula> plain = parts.stream().filter(part -> !part.negated()).toList();
        List<Formula> denied =
                parts.stream().filter(Formula::negated).map(Formula::not).toList();
        if (span.modulus() > 0 && clumsiness(parts) > 0) {
            Span turned = span.ofOpposites(size);
            boolean wraps = turned.least() > turned.most();
            return count(
                    opposites(parts),
                    wraps ? new Span(turned.most() + 1, turned.least() - 1, span.modulus()) : turned,
                    negated != wraps);
        } else if (span.modulus() > 0) {
            Term within = holds(between(span.least(), span.most(), span.modulus() - 1), quantity(parts, span));
            return negated ? not(within) : within;
        } else if (clumsiness(parts) > 0) {
            return count(opposites(parts), span.ofOpposites(size), negated);
        } else if (negated && (span.least() == 0 || span.most() == size)) {
            return count(
                    parts,
                    span.least() == 0 ? new Span(span.most() + 1, size, 0) : new Span(0, span.least() - 1, 0),
                    false);
        }
        boolean alike =
                Formula.uniform(Stream.concat(plain.stream(), denied.stream()).toList());
        Optional<Op> comparison =
                denied.size() < 2 || !alike ? Optional.empty() : comparison(span, size, denied.size());
        Term within;
        if (comparison.isPresent()) {
            List<Term> sides = List.of(quantity(plain, span), quantity(denied, span));
            boolean turned = comparison.get() == Op.EQUAL ? parts.get(0).negated() : span.most() == size;
            int first = turned ? 1 : 0;
            within = Term.Apply.of(comparison.get(), sides.get(first), sides.get(1 - first));
        } else {
            within = holds(between(span.least(), span.most(), size), quantity(parts, span));
        }
        return negated ? not(within) : within;
    }

    private static List<Formula> opposites(List<Formula> parts) {
        return parts.stream().map(Formula::not).toList();
    }

    /** How much worse a formula reads than its negation does. */
    private static int clumsiness(Formula formula) {
        int own =
                switch (formula.kind()) {
                    case ATOM -> -formula.atom().plainness();
                    case CHOICE ->
                        clumsiness(formula.parts().get(1))
                                + clumsiness(formula.parts().get(2));
                    case COUNT ->
                        formula.span().least() == 0 && formula.span().modulus() == 0 ? -clumsiness(formula.parts()) : 0;
                    case AND -> clumsiness(formula.parts());
                    case PARITY -> isEquality(formula) ? 1 : 0;
                };
        return formula.negated() ? -own : own;
    }

    private static int clumsiness(List<Formula> parts) {
        return parts.stream().mapToInt(FormulaTerms::clumsiness).sum();
    }

    /** The plain members and the denied ones have equal counts where the whole count is {@code even}. */
    private static Optional<Op> comparison(Span span, int size, int even) {
        if (span.least() == even && span.most() == even) {
            return Optional.of(Op.EQUAL);
        }
        int beyond = span.most() == size ? span.least() - even : span.least() == 0 ? even - span.most() : -1;
        return beyond == 0 ? Optional.of(Op.AT_MOST) : beyond == 1 ? Optional.of(Op.LESS) : Optional.empty();
    }

    /** The number of the parts that hold, or its remainder. */
    private Term quantity(List<Formula> given, Span span) {
        List<Formula> parts = inOrder(given);
        Optional<Literal> shared = Formula.uniform(parts) ? parts.get(0).literal() : Optional.empty();
        Term count = new Term.Count(
                new Feature(
                        List.of(Region.of(shared.map(literal -> literal.on(0)).orElse(TRUE))),
                        parts.stream()
                                .map(part -> Member.of(
                                        shared.isPresent() ? part.atom().axis().term() : part(part)))
                                .toList()),
                0);
        return span.modulus() == 0 ? count : Term.Apply.of(Op.MODULO, count, new Term.Constant(span.modulus()));
    }

    private static Condition between(int least, int most, int top) {
        return least == most
                ? new Condition.Exactly(0, least)
                : new Condition.Between(0, least == 0 ? null : least - 0.5, most == top ? null : most + 0.5, false);
    }

    /** As a count of one member, which is never missing: a missing value only fails its own test. */
    private static Term holds(Condition condition, Term... axes) {
        return new Term.Count(test(condition, axes), 0);
    }

    private static Feature test(Condition condition, Term... axes) {
        return new Feature(List.of(Region.of(condition)), List.of(Member.of(axes)));
    }

    private static Term not(Term term) {
        return Term.Apply.of(Op.NOT, term);
    }
}
