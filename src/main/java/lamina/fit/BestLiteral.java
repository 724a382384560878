package lamina.fit;

import lamina.fit.bins.Literal;
import lamina.fit.bins.Scale;
import org.jspecify.annotations.Nullable;

/** A literal, and what narrowing a part of the rows by it gains. */
public record BestLiteral(Literal literal, double gain) {
    public double assurance() {
        return gain - literal.cost();
    }

    /**
     * The best literal of a scale, or null if none narrows the part.
     *
     * @param sums the part's evidence for each code; it is overwritten with running totals
     * @param whole the evidence that the narrowed part is compared with
     */
    public static @Nullable BestLiteral best(Screening screening, Scale scale, double[] sums, double[] whole) {
        int width = screening.width();
        int missing = scale.size() * width;
        for (int i = width; i < missing; i++) {
            sums[i] += sums[i - width];
        }
        int present = missing - width;
        double mass = missing == 0 ? 0 : sums[present + width - 1] + sums[missing + width - 1];
        double[] part = new double[width];
        BestLiteral best = null;
        for (Literal literal : scale.literals()) {
            for (int i = 0, to = literal.last() * width, from = (literal.first() - 1) * width; i < width; i++) {
                double inside = (to < 0 ? 0 : sums[to + i]) - (from < 0 ? 0 : sums[from + i]);
                part[i] = (literal.negated() ? sums[present + i] - inside : inside)
                        + (literal.orMissing() ? sums[missing + i] : 0);
            }
            if (part[width - 1] > mass * 1e-12 && part[width - 1] < mass * (1 - 1e-12)) {
                double toBeat = best == null ? Double.NEGATIVE_INFINITY : best.assurance() + literal.cost() + 1e-9;
                double gain = screening.gain(part, whole, toBeat);
                best = gain > toBeat ? new BestLiteral(literal, gain) : best;
            }
        }
        return best;
    }
}
