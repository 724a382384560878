package lamina.fit.loss;

import java.io.Serializable;
import java.util.Arrays;
import lamina.model.Target;

/**
 * How a numeric target errs about its mean.
 *
 * @param name squared, relative, count or robust
 * @param power of the mean, to which the variance is in proportion. Above 0, the link is the logarithm.
 * @param knee the size, in standard deviations of the target, past which an error counts only in proportion
 */
public record Errors(String name, double power, double knee) implements Serializable {
    public static final Errors SQUARED = new Errors("squared", 0, Double.POSITIVE_INFINITY);

    /** Between a count and a relative error: Tweedie's law, for amounts that are often zero. */
    private static final double WITH_ZEROS = 1.5;

    /** The knee lies at about two standard deviations of the ordinary errors. */
    private static final double KNEE_IN_MEDIANS = 3;

    private static final double LEAST_KNEE = 1e-3;

    /** The errors of one name. The residuals are a first fit's, in standard deviations of the target. */
    public static Errors named(String name, double[] targets, double[] residuals) {
        return switch (name) {
            case "count" -> new Errors(name, 1, Double.POSITIVE_INFINITY);
            case "relative" ->
                new Errors(
                        name,
                        Arrays.stream(targets).allMatch(target -> target > 0) ? 2 : WITH_ZEROS,
                        Double.POSITIVE_INFINITY);
            case "robust" ->
                new Errors(
                        name,
                        0,
                        Math.max(
                                LEAST_KNEE,
                                KNEE_IN_MEDIANS
                                        * Arrays.stream(residuals)
                                                .map(Math::abs)
                                                .sorted()
                                                .toArray()[residuals.length / 2]));
            default -> SQUARED;
        };
    }

    /** Whether the loss of this name can be had for these targets. */
    public static boolean suit(String name, double[] targets) {
        return name.equals("squared")
                || name.equals("robust")
                || (Arrays.stream(targets).allMatch(target -> target >= 0)
                        && Arrays.stream(targets).anyMatch(target -> target > 0));
    }

    public Target.Link link() {
        return power > 0 ? Target.Link.LOG : Target.Link.IDENTITY;
    }
}
