package lamina.mrp;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import lamina.logic.Equation;

/** A weight for each of some columns, such that the weighted sum has one remainder at most rows of a relation. */
final class Dependency {
    private final int[] weights;
    private final int modulus;

    Dependency(int[] weights, int modulus) {
        this.weights = weights;
        this.modulus = modulus;
    }

    int modulus() {
        return modulus;
    }

    long key() {
        return 31L * Arrays.hashCode(weights) + modulus;
    }

    /** The weighted sum at each row. */
    long[] sums(int[][] columns) {
        long[] sums = new long[columns[0].length];
        for (int column = 0; column < columns.length; column++) {
            for (int row = 0; weights[column] != 0 && row < sums.length; row++) {
                sums[row] += (long) weights[column] * columns[column][row];
            }
        }
        return sums;
    }

    /**
     * With one more digit to each weight (Hensel's lifting).
     *
     * @param digits a dependency modulo the prime, whose last column is this one's quotient
     */
    Dependency lifted(int[] digits, int prime) {
        int inverse = inverse(digits[weights.length], prime);
        int[] longer = new int[weights.length];
        Arrays.setAll(longer, i -> weights[i] + modulus * (digits[i] * inverse % prime));
        return new Dependency(longer, modulus * prime);
    }

    /** The one that holds where both this and another do, by the Chinese remainder theorem. Their moduli share no factor. */
    Dependency with(Dependency other) {
        int[] joined = new int[weights.length];
        Arrays.setAll(
                joined, i -> (weights[i] * other.modulus + other.weights[i] * modulus) % (modulus * other.modulus));
        return new Dependency(joined, modulus * other.modulus);
    }

    /** Of its multiples that say the same, the one with the smallest weights. They may be negative, but fewer than half are. */
    List<Equation.Summand> smallest(Summands summands) {
        List<Equation.Summand> named = summands.named(weights, modulus);
        int best = 1;
        double least = Double.POSITIVE_INFINITY;
        for (int unit = 1; unit < modulus; unit++) {
            double cost = 0;
            for (Equation.Summand summand : named) {
                int weight = signed(summand.weight() * unit);
                cost += weight == 0 ? Double.POSITIVE_INFINITY : Equation.cost(weight) + (weight < 0 ? 1e-3 : 0);
            }
            if (cost < least && coprime(unit, modulus)) {
                least = cost;
                best = unit;
            }
        }
        int unit = best;
        return named.stream()
                .map(summand -> summand.weighing(signed(summand.weight() * unit)))
                .toList();
    }

    private int signed(int weight) {
        int rest = weight % modulus;
        return 2 * rest > modulus ? rest - modulus : rest;
    }

    static boolean coprime(int one, int other) {
        return other == 0 ? one == 1 : coprime(other, one % other);
    }

    private static int inverse(int value, int prime) {
        return BigInteger.valueOf(value).modInverse(BigInteger.valueOf(prime)).intValue();
    }
}
