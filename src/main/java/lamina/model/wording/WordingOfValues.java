package lamina.model.wording;

import java.util.List;
import lamina.model.Term;
import lamina.model.window.Pool;
import org.jspecify.annotations.Nullable;

/**
 * The values that an axis can take, as far as they change how a condition on it reads.
 *
 * @param low the least value that it can take, or minus infinity
 */
record WordingOfValues(boolean whole, double low, double high) {
    static final WordingOfValues ANY = new WordingOfValues(false, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    static final WordingOfValues WHOLE = new WordingOfValues(true, ANY.low, ANY.high);
    private static final WordingOfValues TRUTH = new WordingOfValues(true, 0, 1);

    static WordingOfValues of(Term term) {
        if (truth(term)) {
            return TRUTH;
        } else if (term instanceof Term.Named named) {
            return of(named.of());
        } else if (term instanceof Term.Constant constant) {
            return new WordingOfValues(
                    constant.value() == Math.rint(constant.value()), constant.value(), constant.value());
        } else if (term instanceof Term.Pooled pooled && pooled.pool().kind() == Pool.Kind.COUNT) {
            return new WordingOfValues(true, 0, ANY.high);
        } else if (term instanceof Term.Rank rank) {
            return new WordingOfValues(true, 1, rank.order().size());
        } else if (term instanceof Term.Count count) {
            long negative = count.of().members().stream()
                    .filter(member -> member.sign() < 0)
                    .count();
            return new WordingOfValues(
                    true, (double) -negative, (double) (count.of().members().size() - negative));
        }
        return term instanceof Term.Apply apply ? of(apply) : ANY;
    }

    private static WordingOfValues of(Term.Apply apply) {
        List<WordingOfValues> args = apply.args().stream().map(arg -> of(arg)).toList();
        WordingOfValues own =
                switch (apply.op()) {
                    case FLOOR -> WHOLE;
                    case HOUR -> new WordingOfValues(true, 0, 23);
                    case WEEKDAY -> new WordingOfValues(true, 1, 7);
                    case MONTH -> new WordingOfValues(true, 1, 12);
                    case DAY_OF_YEAR -> new WordingOfValues(true, 1, 366);
                    default -> ANY;
                };
        if (own.whole || !args.stream().allMatch(WordingOfValues::whole)) {
            return own;
        }
        return switch (apply.op()) {
            case MODULO -> args.get(1).low > 0 ? new WordingOfValues(true, 0, args.get(1).high - 1) : WHOLE;
            case ADD, SUBTRACT, MULTIPLY, MIN, MAX, ABS -> WHOLE;
            default -> ANY;
        };
    }

    /** Whether a term is a statement, which is true or false. */
    static boolean truth(Term term) {
        if (term instanceof Term.Named named) {
            return truth(named.of());
        } else if (term instanceof Term.Count count) {
            return count.of().members().size() == 1
                    && count.of().members().get(0).sign() > 0;
        } else if (term instanceof Term.Apply apply) {
            return switch (apply.op()) {
                case LESS, AT_MOST, EQUAL, AND, OR, NOT, PARITY -> true;
                default -> false;
            };
        }
        return term instanceof Term.OneOf;
    }

    WordingOfValues or(WordingOfValues other) {
        return new WordingOfValues(whole && other.whole, Math.min(low, other.low), Math.max(high, other.high));
    }

    /** A range of whole numbers: {@code 3}, {@code 2 or 3}, {@code at least 4}. */
    String range(@Nullable Double above, @Nullable Double atMost) {
        double from = above == null ? low : Math.max(low, Math.floor(above) + 1);
        double to = atMost == null ? high : Math.min(high, Math.floor(atMost));
        if (from > to) {
            return "no possible value";
        } else if (from == to) {
            return Wording.number(from);
        } else if (from == low) {
            return to == high ? "any number" : "at most " + Wording.number(to);
        }
        return to == high
                ? "at least " + Wording.number(from)
                : Wording.number(from) + (to == from + 1 ? " or " : " to ") + Wording.number(to);
    }
}
