package lamina.expert.constraint;

import java.util.List;
import java.util.Set;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.Term;

/** The signs that a term can have where it is not missing, on any row at all. */
record Signs(boolean negative, boolean zero, boolean positive) {
    static final Signs POSITIVE = new Signs(false, false, true);
    private static final Signs NOT_NEGATIVE = new Signs(false, true, true);
    private static final Signs ANY = new Signs(true, true, true);
    private static final Set<Op> TRUTHS = Set.of(Op.LESS, Op.AT_MOST, Op.EQUAL, Op.AND, Op.OR, Op.NOT, Op.PARITY);

    static Signs of(Term term) {
        if (truth(term)) {
            return NOT_NEGATIVE;
        } else if (term instanceof Term.Constant constant) {
            return new Signs(constant.value() < 0, constant.value() == 0, constant.value() > 0);
        } else if (term instanceof Term.Named named) {
            return of(named.of());
        } else if (term instanceof Term.Count count) {
            List<Member> members = count.of().members();
            return members.stream().allMatch(member -> member.sign() > 0) ? NOT_NEGATIVE : ANY;
        }
        return term instanceof Term.Apply apply ? applied(apply) : term instanceof Term.Rank ? POSITIVE : ANY;
    }

    /** Whether a term is 1 or 0. */
    static boolean truth(Term term) {
        if (term instanceof Term.Count count) {
            return count.of().members().size() == 1
                    && count.of().members().get(0).sign() > 0;
        }
        return term instanceof Term.Named named
                ? truth(named.of())
                : term instanceof Term.OneOf || (term instanceof Term.Apply apply && TRUTHS.contains(apply.op()));
    }

    private static Signs applied(Term.Apply apply) {
        List<Signs> args = apply.args().stream().map(Signs::of).toList();
        Signs first = args.get(0);
        return switch (apply.op()) {
            case POSITIVE, WEEKDAY, MONTH, DAY_OF_YEAR -> POSITIVE;
            case EXP, HOUR -> NOT_NEGATIVE;
            case ABS, SQRT -> first.zero ? NOT_NEGATIVE : POSITIVE;
            case ADD -> args.stream().reduce(Signs::plus).orElseThrow();
            case SUBTRACT -> first.plus(args.get(1).negated());
            case MULTIPLY -> args.stream().reduce(POSITIVE, Signs::times);
            case DIVIDE -> first.times(new Signs(args.get(1).negative, false, args.get(1).positive));
            case MAX -> args.stream().reduce(Signs::max).orElseThrow();
            case MIN ->
                args.stream()
                        .map(Signs::negated)
                        .reduce(Signs::max)
                        .orElseThrow()
                        .negated();
            case POWER ->
                !first.negative || (apply.args().get(1) instanceof Term.Constant power && power.value() % 2 == 0)
                        ? new Signs(false, first.zero, true)
                        : ANY;
            case FLOOR -> first.negative ? ANY : NOT_NEGATIVE;
            default -> ANY;
        };
    }

    Signs times(Signs other) {
        return new Signs(
                (negative && other.positive) || (positive && other.negative),
                zero || other.zero,
                (positive && other.positive) || (negative && other.negative));
    }

    private Signs plus(Signs other) {
        boolean below = negative || other.negative;
        boolean above = positive || other.positive;
        return new Signs(below, (below && above) || (zero && other.zero), above);
    }

    private Signs max(Signs other) {
        return new Signs(
                negative && other.negative,
                (zero && (other.zero || other.negative)) || (other.zero && negative),
                positive || other.positive);
    }

    private Signs negated() {
        return new Signs(/* negative= */ positive, zero, /* positive= */ negative);
    }
}
