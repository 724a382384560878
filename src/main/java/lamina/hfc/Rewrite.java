package lamina.hfc;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import lamina.logic.Formula;
import lamina.logic.Span;

/**
 * A way to rebuild a part n of a formula with one or two others, x and y.
 *
 * @param truth where it holds: bit 4n + 2x + y
 * @param cost of the nodes that it adds, in nats
 */
record Rewrite(
        Function<Formula, BinaryOperator<Formula>> builder, int truth, double cost, boolean keeps, boolean binary) {
    private static final Formula N = Formula.atom(null, 0, new long[] {0xF0});
    private static final Formula X = Formula.atom(null, 1, new long[] {0xCC});
    private static final Formula Y = Formula.atom(null, 2, new long[] {0xAA});

    private static final List<Function<Formula, BinaryOperator<Formula>>> BUILDERS = List.of(
            n -> (x, y) -> x,
            n -> (x, y) -> Formula.and(n, x),
            n -> (x, y) -> Formula.or(n, x),
            n -> (x, y) -> Formula.parity(n, x),
            n -> Formula::and,
            n -> Formula::or,
            n -> Formula::parity,
            n -> (x, y) -> Formula.and(n, x, y),
            n -> (x, y) -> Formula.or(n, Formula.or(x, y)),
            n -> (x, y) -> Formula.parity(n, x, y),
            n -> (x, y) -> Formula.and(n, Formula.or(x, y)),
            n -> (x, y) -> Formula.or(n, Formula.and(x, y)),
            n -> (x, y) -> Formula.and(n, Formula.parity(x, y)),
            n -> (x, y) -> Formula.or(n, Formula.parity(x, y)),
            n -> (x, y) -> Formula.parity(n, Formula.and(x, y)),
            n -> (x, y) -> Formula.parity(n, Formula.or(x, y)),
            n -> (x, y) -> Formula.count(List.of(n, x, y), new Span(0, 1, 0)).not(),
            n -> (x, y) -> Formula.choice(x, n, y),
            n -> (x, y) -> Formula.choice(y, n, x),
            n -> (x, y) -> Formula.choice(n, x, y),
            n -> (x, y) -> Formula.choice(n, y, x));

    /** Each builder with each sign of x and y, once for each truth table. */
    static List<Rewrite> all() {
        Map<Integer, Rewrite> forms = new LinkedHashMap<>();
        for (Function<Formula, BinaryOperator<Formula>> builder : BUILDERS) {
            for (int signs = 0; signs < 4; signs++) {
                boolean notX = signs >= 2;
                boolean notY = signs % 2 == 1;
                Function<Formula, BinaryOperator<Formula>> signed =
                        n -> (x, y) -> builder.apply(n).apply(notX ? x.not() : x, notY ? y.not() : y);
                Formula built = signed.apply(N).apply(X, Y);
                int truth = (int) built.rows()[0] & 0xFF;
                forms.putIfAbsent(
                        truth,
                        new Rewrite(
                                signed,
                                truth,
                                built.cost(),
                                built.atoms().get(N.place()),
                                built.atoms().get(Y.place())));
            }
        }
        return List.copyOf(forms.values());
    }

    Formula build(Formula n, Formula x, Formula y) {
        return builder.apply(n).apply(x, y);
    }
}
