package lamina.assurance;

import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One feature within a fit.
 *
 * @param spread how far from zero its prior lets the utilities lie
 * @param utilities one number per region and output, region by region
 * @param price what its fitted numbers cost, in nats
 * @param spreadPrice what choosing its spread cost
 * @param energy the likelihood that its utilities would gain if the loss were a parabola and it stood alone
 */
public record Block(
        Proposal proposal,
        Set<String> columns,
        Design design,
        @Nullable Restriction restriction,
        double spread,
        double[] utilities,
        double[] precisions,
        double price,
        double spreadPrice,
        double energy) {
    private static final double FIRST_SPREAD = 1;
    private static final double FIRST_WEAK_SPREAD = 0.25;

    static Block of(Proposal proposal, Design design, @Nullable Restriction restriction, int outputs) {
        double[] zeros = new double[design.regions() * outputs];
        return new Block(
                proposal,
                proposal.feature().columns(),
                design,
                restriction,
                proposal.weak() ? FIRST_WEAK_SPREAD : FIRST_SPREAD,
                zeros,
                zeros,
                0,
                0,
                0);
    }

    Block with(double[] newUtilities) {
        return new Block(
                proposal, columns, design, restriction, spread, newUtilities, precisions, price, spreadPrice, energy);
    }

    /** This block under a new spread, with the price and the precisions that follow from it. */
    Block with(double newSpread, double newSpreadPrice, Posterior posterior) {
        Curvature curvature = posterior.curvature();
        int outputs = curvature.outputs();
        double[] newPrecisions = new double[utilities.length];
        Arrays.setAll(
                newPrecisions,
                i -> curvature.matrices()[i % outputs].diagonal(i / outputs)
                        + proposal.prior().precision().diagonal(i / outputs) / (newSpread * newSpread));
        double newEnergy = Vectors.dot(utilities, curvature.times(utilities)) / 2;
        return new Block(
                proposal,
                columns,
                design,
                restriction,
                newSpread,
                utilities,
                newPrecisions,
                posterior.price(),
                newSpreadPrice,
                newEnergy);
    }

    /** Whether it has never been fitted. */
    boolean fresh() {
        return precisions[0] == 0;
    }

    /** The share of its columns and these that both have. */
    double overlap(Set<String> others) {
        long shared = columns.stream().filter(others::contains).count();
        return shared / (double) (columns.size() + others.size() - shared);
    }

    double[] pull(double[] values) {
        return proposal.prior().pull(values, spread);
    }

    /** All that it costs: its name, its fitted numbers, and their distance from zero. */
    double cost() {
        return proposal.cost() + price + spreadPrice + Vectors.dot(utilities, pull(utilities)) / 2;
    }
}
