package lamina.simplify;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lamina.fit.Block;
import lamina.fit.Prior;
import lamina.fit.Proposal;
import lamina.fit.sums.Vectors;
import lamina.model.Feature;
import lamina.model.Region;
import lamina.select.Accepted;
import lamina.select.Evaluation;

/** Says a list of overlapping regions, in which the first that holds counts, as conjunctions that can each be read alone. */
public final class ElseLists {
    /** No rule forms a longer list. */
    static final int LONGEST = 32;

    private ElseLists() {}

    /** The same rows with the same utilities. Nothing if the regions do not overlap, or an earlier one compares two axes. */
    public static List<Simpler> untangled(Accepted feature, Evaluation evaluation) {
        return Simpler.block(feature, evaluation)
                .filter(block -> block.proposal().feature().curve() == null
                        && Conjunctions.overlap(block.proposal().feature().regions()))
                .flatMap(block -> untangled(feature, evaluation, block))
                .stream()
                .toList();
    }

    private static Optional<Simpler> untangled(Accepted accepted, Evaluation evaluation, Block block) {
        Proposal old = block.proposal();
        Feature feature = old.feature();
        Conjunctions space = new Conjunctions(feature, evaluation.study().variables());
        List<Region> plain = new ArrayList<>();
        List<Integer> sources = new ArrayList<>();
        for (int region = 0; region < feature.regions().size(); region++) {
            List<Region> parts = List.of(feature.regions().get(region));
            // The latest first: it is the widest, if the list came from splitting.
            for (int earlier = region - 1; earlier >= 0; earlier--) {
                List<Region> left = new ArrayList<>();
                for (Region part : parts) {
                    Optional<List<Region>> rest =
                            space.minus(part, feature.regions().get(earlier));
                    if (rest.isEmpty() || plain.size() + left.size() > LONGEST) {
                        return Optional.empty();
                    }
                    left.addAll(rest.get());
                }
                parts = left;
            }
            for (Region part : parts) {
                plain.add(part);
                sources.add(region);
            }
        }
        return Simpler.of(
                accepted,
                evaluation,
                new Proposal(feature.withRegions(plain), Prior.independent(plain.size()), old.cost(), old.weak()),
                Vectors.select(
                        block.utilities(),
                        sources.stream().mapToInt(region -> region).toArray(),
                        evaluation.outputs()),
                "a list of " + feature.regions().size() + " regions as " + plain.size() + " that do not overlap");
    }

    /** The same regions, silent on blanks where training had none. Nothing if they are so already. */
    public static List<Simpler> withoutBlanks(Accepted feature, Evaluation evaluation) {
        Proposal old = feature.candidate().proposal();
        return Simpler.block(feature, evaluation)
                .flatMap(block -> {
                    Conjunctions space =
                            new Conjunctions(old.feature(), evaluation.study().variables());
                    Feature plain = old.feature()
                            .withRegions(old.feature().regions().stream()
                                    .map(space::withoutBlanks)
                                    .toList());
                    return plain.equals(old.feature())
                            ? Optional.empty()
                            : Simpler.of(
                                    feature,
                                    evaluation,
                                    new Proposal(plain, old.prior(), old.cost(), old.weak()),
                                    block.utilities(),
                                    "no word on blanks");
                })
                .stream()
                .toList();
    }
}
