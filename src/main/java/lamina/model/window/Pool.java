package lamina.model.window;

/**
 * How a window's scores at many places become one number.
 *
 * @param above the score that a place must pass to be counted; 0 for the pools that count nothing
 */
public record Pool(Kind kind, double above) {
    public static final Pool MEAN = new Pool(Kind.MEAN, 0);
    public static final Pool BEST = new Pool(Kind.BEST, 0);
    public static final Pool LEAST = new Pool(Kind.LEAST, 0);

    public static final Pool SOFT_BEST = new Pool(Kind.SOFT_BEST, 0);

    /**
     * The number or the share of places above a score; the mean, the highest or the lowest score; or the logarithm of the
     * sum of e to each score, which is the highest and a little more for each that comes near it.
     */
    public enum Kind {
        COUNT,
        SHARE,
        MEAN,
        BEST,
        LEAST,
        SOFT_BEST
    }

    /** A score this far below the best adds nothing to a soft best. */
    public static final double FAR = 10;

    private static final double GRID = 0x1p40;

    public static Pool count(double above) {
        return new Pool(Kind.COUNT, above);
    }

    public static Pool share(double above) {
        return new Pool(Kind.SHARE, above);
    }

    /** The scores pooled, leaving out any NaN. With no score left, a count is 0 and anything else is NaN. */
    public double of(double[] scores) {
        int places = 0;
        int passing = 0;
        double sum = 0;
        double best = Double.NEGATIVE_INFINITY;
        double least = Double.POSITIVE_INFINITY;
        for (double score : scores) {
            if (!Double.isNaN(score)) {
                passing += score > above ? 1 : 0;
                sum += score;
                best = score > best ? score : best;
                least = score < least ? score : least;
                places++;
            }
        }
        double pooled =
                switch (kind) {
                    case COUNT, SHARE -> passing;
                    case MEAN -> sum;
                    case BEST, SOFT_BEST -> best;
                    case LEAST -> least;
                };
        if (places == 0) {
            return kind == Kind.COUNT ? 0 : Double.NaN;
        }
        if (kind == Kind.SOFT_BEST) {
            pooled += StrictMath.log(near(scores, pooled));
        }
        double result = kind == Kind.SHARE || kind == Kind.MEAN ? pooled / places : pooled;
        // Adding zero turns -0.0 into 0.0, so that equal results are one value.
        return Double.isFinite(result) ? result + 0.0 : Double.NaN;
    }

    /** Each summand is rounded to a grid, so that the sum is the same in any order, as on the other strand. */
    private static double near(double[] scores, double best) {
        long sum = 0;
        for (double score : scores) {
            if (score > best - FAR) {
                sum += (long) (StrictMath.exp(score - best) * GRID);
            }
        }
        return sum / GRID;
    }
}
