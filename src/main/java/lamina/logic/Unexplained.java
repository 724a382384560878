package lamina.logic;

import java.util.List;
import lamina.select.Described;
import lamina.select.Round;
import lamina.select.Transient;

/** One class against the rest, or high values against low ones, on rows that the features do not explain yet. */
public record Unexplained(Contrast contrast, int contrasts) implements Described, Transient {
    /** For the classes that are least explained, on at most this many rows each. */
    public static List<Unexplained> of(Round round, double rows) {
        List<Contrast> contrasts = Contrast.of(
                round.survey(),
                round.ranked(),
                round.fit(),
                (int) rows,
                31 * round.survey().study().seed() + round.number());
        return contrasts.stream()
                .map(contrast -> new Unexplained(contrast, contrasts.size()))
                .toList();
    }

    /** How many literals there are to build from. */
    public int literals() {
        return contrast.literals();
    }

    /** How many axes those literals test. */
    public int axes() {
        return contrast.axes().size();
    }

    /** The share of the entropy that the best single literal saves, after the cost of naming it. */
    public double plain() {
        return contrast.atoms().stream().mapToDouble(contrast::assurance).max().orElse(0) / contrast.entropy();
    }

    @Override
    public String describe() {
        return "still unexplained: " + contrast;
    }
}
