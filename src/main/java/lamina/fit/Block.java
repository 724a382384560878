package lamina.fit;

import java.util.Arrays;
import java.util.Set;
import lamina.fit.loss.Loss;
import lamina.fit.sums.Design;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.Hessian;
import lamina.fit.sums.Vectors;
import org.jspecify.annotations.Nullable;

/** One feature within a fit. It never changes. */
public final class Block {
    private static final Shrinkage FIRST = new Shrinkage(1, 1, 0);
    private static final Shrinkage FIRST_WEAK = new Shrinkage(0.25, 1, 0);

    /** The precision of a given utility, which no number of later rows will move. */
    private static final double CERTAIN = 1e15;

    private final Proposal proposal;
    private final Set<String> columns;
    private final Design design;
    private final @Nullable Restriction restriction;
    private Shrinkage shrinkage;
    private double[] utilities;
    private double[] precisions;
    private double price;
    private double energy;
    private double freedom;
    private boolean correction;

    private Block(
            Proposal proposal,
            Set<String> columns,
            Design design,
            @Nullable Restriction restriction,
            double[] utilities) {
        this.proposal = proposal;
        this.columns = columns;
        this.design = design;
        this.restriction = restriction;
        this.shrinkage = proposal.weak() ? FIRST_WEAK : FIRST;
        this.utilities = utilities;
        this.precisions = utilities;
    }

    static Block of(Proposal proposal, Design design, @Nullable Restriction restriction, Loss loss) {
        double[] fixed = proposal.fixed();
        if (fixed != null && restriction != null) {
            fixed = restriction.project(fixed, Vectors.repeat(new double[] {1}, fixed.length));
        }
        Block block = new Block(
                proposal,
                proposal.feature().columns(),
                design,
                fixed == null ? restriction : null,
                fixed == null ? new double[design.regions() * loss.outputs()] : Vectors.times(1 / loss.unit(), fixed));
        if (fixed != null) {
            block.precisions = Vectors.repeat(new double[] {CERTAIN}, fixed.length);
        }
        return block;
    }

    /** A block whose utilities are given, and whose design stands for features that were fitted elsewhere. */
    public static Block standingIn(Proposal given, Design design, Loss loss) {
        return of(given, design, null, loss);
    }

    /** With utilities that were fitted elsewhere, and how sure they are. */
    public Block settled(double[] newUtilities, double[] newPrecisions) {
        Block copy = with(newUtilities);
        copy.precisions = newPrecisions;
        return copy;
    }

    /** This block, not yet fitted, in the place of one that it simplifies: with that one's spread, and these utilities. */
    public Block succeeding(Block earlier, double[] start) {
        if (fixed()) {
            return this;
        }
        Block copy = with(start);
        copy.shrinkage = earlier.shrinkage;
        copy.precisions = Vectors.repeat(new double[] {1}, start.length);
        return copy;
    }

    /**
     * This block in the place of a fitted one, with these utilities or the nearest that its restriction allows.
     */
    public Block standingFor(Block earlier, double[] values, Evidence evidence) {
        Block copy = with(values)
                .with(earlier.shrinkage, new Posterior(evidence.hessian(design), proposal.prior(), earlier.spread()));
        copy.freedom = Math.min(earlier.freedom, values.length);
        copy.correction = earlier.correction;
        if (earlier.correction && values.length == earlier.utilities.length) {
            copy.precisions = earlier.precisions;
        }
        copy.utilities = restriction == null ? values : restriction.project(values, copy.precisions);
        return copy;
    }

    /** Whether its utilities are given. */
    public boolean fixed() {
        return proposal.fixed() != null;
    }

    Block with(double[] newUtilities) {
        Block copy = new Block(proposal, columns, design, restriction, newUtilities);
        copy.shrinkage = shrinkage;
        copy.precisions = precisions;
        copy.price = price;
        copy.energy = energy;
        copy.freedom = freedom;
        return copy;
    }

    /** As a correction, which comes after the features and is never fitted with them. */
    public Block correcting(double[] newUtilities, double[] newPrecisions) {
        Block copy = settled(newUtilities, newPrecisions);
        copy.correction = true;
        return copy;
    }

    /** This block under a new shrinkage, with the price and the precisions that follow from it. */
    Block with(Shrinkage chosen, Posterior posterior) {
        Hessian curvature = posterior.curvature();
        int outputs = curvature.outputs();
        Block copy = with(utilities);
        copy.shrinkage = chosen;
        copy.precisions = new double[utilities.length];
        Arrays.setAll(
                copy.precisions,
                i -> curvature.matrices()[i % outputs].diagonal(i / outputs)
                        + proposal.prior().precision().diagonal(i / outputs) / Math.pow(chosen.spread(), 2));
        copy.price = (chosen.room() == 1
                        ? posterior
                        : new Posterior(curvature, proposal.prior(), chosen.spread() * Math.sqrt(chosen.room())))
                .price();
        copy.energy = Vectors.dot(utilities, curvature.times(utilities)) / 2;
        return copy;
    }

    Block withFreedom(Hessian curvature) {
        Block copy = with(utilities);
        copy.freedom = OverlapCorrection.freedom(this, curvature, 1);
        return copy;
    }

    /** How many of its numbers the data were free to fit. It is counted for a numeric target only. */
    double freedom() {
        return freedom;
    }

    public Proposal proposal() {
        return proposal;
    }

    /** The input columns that it reads. */
    public Set<String> columns() {
        return columns;
    }

    public Design design() {
        return design;
    }

    public @Nullable Restriction restriction() {
        return restriction;
    }

    Shrinkage shrinkage() {
        return shrinkage;
    }

    public double spread() {
        return shrinkage.spread();
    }

    /** One number per region and output, region by region. */
    public double[] utilities() {
        return utilities;
    }

    public double[] precisions() {
        return precisions;
    }

    /** What its fitted numbers cost, in nats. */
    public double price() {
        return price;
    }

    /** The likelihood that its utilities would gain if the loss were a parabola and it stood alone. */
    public double energy() {
        return energy;
    }

    public boolean correction() {
        return correction;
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

    public double[] pull(double[] values) {
        return proposal.prior().pull(values, spread());
    }

    /** All that it costs: its name, its spread, its fitted numbers, and their distance from zero. */
    double cost() {
        return fixed()
                ? proposal.cost()
                : proposal.cost() + price + shrinkage.price() + Vectors.dot(utilities, pull(utilities)) / 2;
    }
}
