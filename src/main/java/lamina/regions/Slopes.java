package lamina.regions;

import java.util.List;
import java.util.Objects;
import lamina.fit.Curves;
import lamina.fit.Proposal;
import lamina.fit.bins.Variable;
import lamina.model.Curve;
import lamina.model.Feature;
import lamina.model.provenance.Level;
import lamina.select.Candidate;
import lamina.select.Evaluation;
import lamina.select.Round;

/** Straight lines that all the regions of a region set share, so that the utility has a direction within each. */
public final class Slopes {
    private Slopes() {}

    /** A line along each numeric primitive. It runs on beyond the rows, since a search soon goes beyond them too. */
    public static List<Proposal> of(Round round) {
        return round.survey().study().variables().primitives().stream()
                .filter(axis -> axis.scale().numeric()
                        && axis.varies()
                        && round.survey().welcomes(List.of(axis)))
                .map(axis -> slope(axis, round))
                .toList();
    }

    public static Candidate candidate(Proposal slope, Evaluation evaluation) {
        return new Candidate(slope, Level.PATTERN, "pls1", evaluation);
    }

    private static Proposal slope(Variable axis, Round round) {
        Proposal line = Curves.line(axis.term(), round.survey().study().variables(), 0);
        Feature feature = line.feature();
        Curve unbounded = new Curve(Objects.requireNonNull(feature.curve()).knots(), true, true);
        return new Proposal(new Feature(feature.regions(), feature.members(), unbounded), line.prior(), 0, true);
    }
}
