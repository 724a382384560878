package lamina.signal;

import java.util.Arrays;
import java.util.Random;

/**
 * Makes up rows that resemble the real ones: warped a little in time, blended, or spliced. They have no targets. They
 * only show how shapes vary together, which a few real rows cannot.
 */
final class Variants {
    /** A warp moves a place by about this share of the length. */
    private static final double WARP = 0.03;

    private static final double SPLICE_SHARPNESS = 6;

    private Variants() {}

    /** A signal's rows, followed by so many variants. With one seed, every signal's variants come from the same rows. */
    static double[][] after(double[][] real, int length, int count, long seed) {
        Random random = new Random(seed);
        double[][] all = Arrays.copyOf(real, real.length + count);
        for (int made = 0; made < count; made++) {
            double[] one = real[(made / 3 + made % 3 * real.length / 3) % real.length];
            double[] other = real[random.nextInt(real.length)];
            all[real.length + made] = switch (made % 3) {
                case 0 -> warped(one, length, random);
                case 1 -> blended(one, other, random.nextDouble() / 2);
                default -> spliced(one, other, length, random);
            };
        }
        return all;
    }

    /** Each place takes its nearest value, since a mean of two would smooth the noise away. */
    private static double[] warped(double[] row, int length, Random random) {
        double shift = random.nextGaussian() / 2;
        double bow = random.nextGaussian();
        double wave = random.nextGaussian() / 2;
        double[] warped = new double[row.length];
        for (int x = 0; x < length; x++) {
            double angle = Math.PI * x / length;
            double moved = x + length * WARP * (shift + bow * StrictMath.sin(angle) + wave * StrictMath.sin(2 * angle));
            int from = (int) Math.max(0, Math.min(length - 1, Math.rint(moved)));
            for (int first = 0; first < row.length; first += length) {
                warped[first + x] = row[first + from];
            }
        }
        return warped;
    }

    private static double[] blended(double[] one, double[] other, double share) {
        double[] blend = new double[one.length];
        Arrays.setAll(blend, at -> one[at] + share * (other[at] - one[at]));
        return blend;
    }

    /** Long stretches of each row in turn, with smooth joins. */
    private static double[] spliced(double[] one, double[] other, int length, Random random) {
        double turns = 0.5 + 1.5 * random.nextDouble();
        double phase = random.nextDouble();
        double[] splice = new double[one.length];
        for (int x = 0; x < length; x++) {
            double turn = (turns * x / length + phase) % 1;
            double wave = 4 * Math.abs(turn - 0.5) - 1;
            double share = Math.max(0, Math.min(1, 0.5 + SPLICE_SHARPNESS * wave / 4));
            for (int at = x; at < one.length; at += length) {
                splice[at] = one[at] + share * (other[at] - one[at]);
            }
        }
        return splice;
    }
}
