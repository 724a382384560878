package lamina.model.wording;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Op;
import lamina.model.Term;

/** Terms in words. A named part is called by its name and never opened. */
final class WordingOfTerms {
    private static final int LISTED_AXES = 12;

    private final Wording wording;
    private final Map<Feature, String> names;
    private final WordingOfTimes times;

    WordingOfTerms(Wording wording, Map<Feature, String> names, WordingOfTimes times) {
        this.times = times;
        this.wording = wording;
        this.names = names;
    }

    String term(Term term) {
        if (term instanceof Term.Input input) {
            return Wording.text(input.column());
        } else if (term instanceof Term.Constant constant) {
            return Wording.number(constant.value());
        } else if (term instanceof Term.Named named) {
            // A value group is one name for many columns, so the name alone would not say which is meant.
            return named.of() instanceof Term.OneOf group
                    ? operand(group.of()) + " is " + Wording.text(named.name())
                    : Wording.text(named.name());
        } else if (term instanceof Term.OneOf group) {
            return operand(group.of()) + " is " + alternatives(group.values());
        } else if (term instanceof Term.Rank rank) {
            return "place of " + operand(rank.of()) + " in the order " + texts(rank.order(), " < ");
        } else if (term instanceof Term.Swap swap) {
            return operand(swap.of()) + " with " + exchange(swap);
        } else if (term instanceof Term.Pooled pooled) {
            return WordingOfPools.pooled(pooled, this);
        }
        return term instanceof Term.Count count ? count(count) : apply((Term.Apply) term);
    }

    /** A term inside a larger phrase: in brackets, unless it is a single word or ends in a bracket of its own. */
    String operand(Term term) {
        if (term instanceof Term.Apply guard && guard.op() == Op.POSITIVE) {
            return operand(guard.args().get(0));
        }
        boolean closed = term instanceof Term.Input
                || (term instanceof Term.Constant constant && constant.value() >= 0)
                || (term instanceof Term.Named named && !(named.of() instanceof Term.OneOf))
                || (term instanceof Term.Count count && named(count))
                || (term instanceof Term.Apply apply && function(apply.op()));
        return closed ? term(term) : "(" + term(term) + ")";
    }

    /** The axes of one member. An exchange of values that all of them share is said once. */
    String tuple(List<Term> axes) {
        if (axes.size() == 1) {
            return term(axes.get(0));
        }
        if (!axes.isEmpty() && oneSwap(axes)) {
            return tuple(axes.stream().map(axis -> axis.parts().get(0)).toList()) + " with "
                    + exchange((Term.Swap) axes.get(0));
        }
        return "(" + list(axes) + ")";
    }

    /** Whether all these axes make one and the same exchange of values. */
    static boolean oneSwap(List<Term> axes) {
        return axes.get(0) instanceof Term.Swap first
                && axes.stream()
                        .allMatch(axis -> axis instanceof Term.Swap swap
                                && swap.from().equals(first.from())
                                && swap.to().equals(first.to()));
    }

    boolean named(Term.Count count) {
        return names.containsKey(count.of()) && !WordingOfValues.truth(count);
    }

    static Term unswapped(Term term) {
        return term instanceof Term.Swap swap ? unswapped(swap.of()) : term;
    }

    static String alternatives(List<String> values) {
        int last = values.size() - 1;
        return last < 0
                ? "no possible value"
                : (last == 0 ? "" : texts(values.subList(0, last), ", ") + " or ") + Wording.text(values.get(last));
    }

    private static String texts(List<String> values, String separator) {
        return values.stream().map(Wording::text).collect(Collectors.joining(separator));
    }

    static String exchange(Term.Swap swap) {
        List<String> steps = new ArrayList<>();
        List<String> pairs = new ArrayList<>();
        for (int i = 0; i < swap.from().size(); i++) {
            String from = swap.from().get(i);
            String to = swap.to().get(i);
            int back = swap.from().indexOf(to);
            if (back < 0 || !swap.to().get(back).equals(from)) {
                steps.add(Wording.text(from) + " read as " + Wording.text(to));
            } else if (back > i) {
                pairs.add(Wording.text(from) + "/" + Wording.text(to));
            }
        }
        if (!pairs.isEmpty()) {
            steps.add(String.join(" and ", pairs) + " exchanged");
        }
        return steps.isEmpty() ? "nothing exchanged" : String.join(" and ", steps);
    }

    private String count(Term.Count count) {
        Feature feature = count.of();
        if (named(count)) {
            return names.get(feature) + "'s count"
                    + (feature.regions().size() == 1 ? "" : " of [" + wording.region(feature, count.region()) + "]");
        } else if (WordingOfValues.truth(count)) {
            return wording.region(feature, count.region()) + wording.unless(feature, count.region());
        } else if (feature.members().size() == 1) {
            return "-1 if " + wording.region(feature, count.region()) + wording.unless(feature, count.region());
        }
        return wording.tally(feature, count.region(), members(feature.members()));
    }

    /** That a count is so much: {@code at least 3 of {a, b, c, d} are x}, where that can be said so. */
    String howMany(Term.Count count, String quantity) {
        List<Member> members = count.of().members();
        String clause = wording.clause(count.of(), count.region());
        if (named(count)
                || members.size() == 1
                || members.stream().anyMatch(member -> member.sign() < 0)
                || !clause.startsWith("that are ")
                || !quantity.matches("(at least |at most |\\d+ (or|to) )?\\d+")) {
            return operand(count) + " is " + quantity;
        }
        String many = quantity.equals("0") ? "none" : quantity.contains(" ") ? quantity : "exactly " + quantity;
        return many + " of " + members(members) + clause.substring("that".length());
    }

    /** The members by name while they are few, else the first and the last. */
    private String members(List<Member> members) {
        if (members.stream().mapToInt(member -> member.axes().size()).sum() <= LISTED_AXES) {
            return members.stream().map(wording::member).collect(Collectors.joining(", ", "{", "}"));
        }
        return "the " + Wording.noun(members) + " {" + wording.member(members.get(0)) + ", ..., "
                + wording.member(members.get(members.size() - 1)) + "}";
    }

    private static boolean function(Op op) {
        return switch (op) {
            case MIN, MAX, ABS, SQRT, LOG, EXP, FLOOR, HOUR, WEEKDAY, MONTH, DAY_OF_YEAR -> true;
            default -> false;
        };
    }

    private String apply(Term.Apply apply) {
        List<Term> args = apply.args();
        return switch (apply.op()) {
            case ADD -> signedSum(args);
            case SUBTRACT -> sum(args, " - ") + (times.isDuration(apply) ? " in days" : "");
            case MULTIPLY -> args.stream().map(this::factor).collect(Collectors.joining(" * "));
            case DIVIDE -> summand(args.get(0)) + " / " + factor(args.get(1));
            case MODULO -> infix(args, " modulo ");
            case POWER -> infix(args, "^");
            case LESS -> comparison(args, " is less than ", " is above ");
            case AT_MOST -> comparison(args, " is at most ", " is at least ");
            case EQUAL -> infix(args, " equals ");
            case AND -> logic(args, " and ");
            case OR -> logic(args, " or ");
            case NOT -> denial(args.get(0));
            case PARITY -> parity(apply, "odd");
            case POSITIVE -> term(args.get(0));
            case EXCEPT ->
                operand(args.get(0))
                        + (args.size() > 1 ? " apart from {" + list(args.subList(1, args.size())) + "}" : "");
            case MIN, MAX, ABS, SQRT, LOG, EXP, FLOOR, HOUR, WEEKDAY, MONTH, DAY_OF_YEAR ->
                apply.op().function() + "(" + list(args) + ")";
        };
    }

    /** That a term is false, or 0. */
    String denial(Term term) {
        if (!WordingOfValues.truth(term)) {
            return operand(term) + " is 0";
        } else if (term instanceof Term.OneOf group) {
            return operand(group.of()) + " is not " + alternatives(group.values());
        } else if (term instanceof Term.Apply apply && apply.op() == Op.PARITY) {
            return parity(apply, "even");
        } else if (term instanceof Term.Apply apply && apply.op() == Op.EQUAL) {
            return infix(apply.args(), " differs from ");
        }
        return "not " + operand(term);
    }

    /** A statement beside others, in brackets only where it has an "and" or an "or" of its own. */
    static String conjunct(String statement) {
        return statement.contains(" or ") || statement.contains(" and ") ? "(" + statement + ")" : statement;
    }

    private String parity(Term.Apply apply, String which) {
        return "parity of " + apply.args().size() + ": an " + which + " number of {" + list(apply.args()) + "} "
                + (apply.args().stream().allMatch(WordingOfValues::truth) ? "are true" : "are not 0");
    }

    private String logic(List<Term> args, String word) {
        return args.stream()
                .map(arg -> WordingOfValues.truth(arg) ? conjunct(term(arg)) : operand(arg) + " is not 0")
                .collect(Collectors.joining(word));
    }

    /** Products need no brackets in a sum. */
    private String sum(List<Term> args, String sign) {
        return args.stream().map(this::summand).collect(Collectors.joining(sign));
    }

    /** A term with a negative weight is printed as subtracted. */
    private String signedSum(List<Term> args) {
        StringBuilder sum = new StringBuilder(summand(args.get(0)));
        for (Term arg : args.subList(1, args.size())) {
            if (arg instanceof Term.Apply product
                    && product.op() == Op.MULTIPLY
                    && product.args().size() == 2
                    && product.args().get(0) instanceof Term.Constant weight
                    && weight.value() < 0) {
                sum.append(" - ")
                        .append(weight.value() == -1 ? "" : Wording.number(-weight.value()) + " * ")
                        .append(summand(product.args().get(1)));
            } else {
                sum.append(" + ").append(summand(arg));
            }
        }
        return sum.toString();
    }

    /** A power needs no brackets in a product. */
    private String factor(Term term) {
        return term instanceof Term.Apply apply && apply.op() == Op.POWER ? term(term) : operand(term);
    }

    String summand(Term term) {
        return term instanceof Term.Apply apply
                        && (apply.op() == Op.POWER || apply.op() == Op.MULTIPLY || apply.op() == Op.DIVIDE)
                ? term(term)
                : operand(term);
    }

    /** A constant goes last. */
    private String comparison(List<Term> args, String sign, String reversed) {
        return args.get(0) instanceof Term.Constant
                ? infix(List.of(args.get(1), args.get(0)), reversed)
                : infix(args, sign);
    }

    private String infix(List<Term> args, String sign) {
        return args.stream().map(this::operand).collect(Collectors.joining(sign));
    }

    private String list(List<Term> args) {
        return args.stream().map(this::term).collect(Collectors.joining(", "));
    }
}
