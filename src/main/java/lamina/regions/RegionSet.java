package lamina.regions;

import lamina.model.provenance.Level;
import lamina.select.Candidate;
import lamina.select.Described;
import lamina.select.Evaluation;
import lamina.select.Round;
import lamina.select.Transient;

/**
 * PLS1's knowledge: a partition of feature space, to be an evaluation function or a part of one.
 *
 * @param recalled the name of the earlier model's feature that it started from, or the empty text
 * @param most how many regions it may have
 * @param assurance what its last change added
 */
public record RegionSet(Partition partition, String recalled, int most, double assurance)
        implements Described, Transient {
    /** One region over the primitives and the counts of the accepted features. */
    public static RegionSet whole(Round round, double most) {
        return new RegionSet(Partition.whole(round.survey()), "", (int) most, 0);
    }

    public int regions() {
        return partition.size();
    }

    public RegionSet after(Partition.Change change) {
        return new RegionSet(change.result().get(), recalled, most, change.assurance());
    }

    public Candidate candidate(Evaluation evaluation) {
        return new Candidate(partition.proposal(), Level.PATTERN, "pls1", evaluation);
    }

    @Override
    public String describe() {
        return regions() == 1
                ? "region set: one region"
                : "region set: " + regions() + " regions; the last change had " + Described.assurance(assurance);
    }
}
