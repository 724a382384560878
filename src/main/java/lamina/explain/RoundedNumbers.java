package lamina.explain;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.provenance.RulePlace;
import lamina.model.wording.Wording;

/** Fitted and measured numbers, rounded for reading. Thresholds are never rounded: see {@link Wording#number}. */
public final class RoundedNumbers {
    private RoundedNumbers() {}

    public static String rounded(double value, int digits) {
        return Wording.number(round(value, digits));
    }

    static double round(double value, int digits) {
        return BigDecimal.valueOf(value).round(new MathContext(digits)).doubleValue();
    }

    /** Whether a term's value is to be rounded. A cell's own number is not, nor a time or a whole number. */
    static boolean isComputed(Wording wording, Term term, double value) {
        return value != Math.rint(value) && !(term.unguarded() instanceof Term.Input) && !wording.isTime(term);
    }

    public static String signed(double value, int digits) {
        return (value > 0 ? "+" : "") + rounded(value, digits);
    }

    /** A utility: under a log link, as the factor that it multiplies the prediction by. */
    static String amount(Target target, double utility) {
        return target.link() == Target.Link.LOG
                ? "x" + rounded(factor(utility), 3)
                : signed(utility, target.numeric() ? 3 : 2);
    }

    static double factor(double utility) {
        return Math.min(1e300, StrictMath.exp(utility));
    }

    /** A utility with its error band, if it has one. */
    public static String banded(double value, double band) {
        return signed(value, 3) + (band > 0 ? " ± " + rounded(band, 2) : "");
    }

    /** A whole percentage that never claims none or all unless it is so. */
    public static String percent(double part) {
        long whole = Math.round(100 * part);
        return whole == 0 && part > 0 ? "<1%" : whole == 100 && part < 1 ? ">99%" : whole + "%";
    }

    /** An accuracy as a percentage, or an R² as it is. */
    public static String score(Target target, double score) {
        return target.numeric()
                ? String.format(Locale.ROOT, "%.3f", score)
                : String.format(Locale.ROOT, "%.1f%%", 100 * score);
    }

    public static String rule(RulePlace rule) {
        return '"' + rule.name() + "\" (" + rule.file() + ":" + rule.line() + ")";
    }
}
