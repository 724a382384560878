package lamina.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;
import lamina.model.Condition;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Member;
import lamina.model.Model;
import lamina.model.Region;
import lamina.model.Term;
import lamina.model.Utility;

/** PLS2's cross of two region sets over numbers. Regions are the genes, and their place in feature space is their locus. */
final class Crossover {
    private Crossover() {}

    /**
     * The mother's regions up to one of her boundaries, and the father's beyond it, each with its utility and error. It
     * is the mother if either is not one region set.
     */
    static Model of(Model mother, Model father, SplittableRandom random) {
        if (mother.effects().size() != 1 || father.effects().size() != 1) {
            return mother;
        }
        Effect own = mother.effects().get(0);
        List<Term> axes = Stream.concat(axes(mother).stream(), axes(father).stream())
                .distinct()
                .toList();
        List<Condition.Between> boundaries = own.feature().regions().stream()
                .flatMap(region -> region.conditions().stream())
                .filter(condition -> condition instanceof Condition.Between side && side.atMost() != null)
                .map(Condition.Between.class::cast)
                .toList();
        if (boundaries.isEmpty()) {
            return mother;
        }
        Condition.Between boundary = boundaries.get(random.nextInt(boundaries.size()));
        List<Region> regions = new ArrayList<>();
        List<Utility> utilities = new ArrayList<>();
        for (Model parent : List.of(mother, father)) {
            Condition.Between half = regions.isEmpty()
                    ? new Condition.Between(boundary.axis(), null, boundary.atMost(), true)
                    : new Condition.Between(boundary.axis(), boundary.atMost(), null, false);
            Effect genes = parent.effects().get(0);
            double shift =
                    parent.base().values().get(0) - mother.base().values().get(0);
            for (int r = 0; r < genes.utilities().size(); r++) {
                Utility utility = genes.utilities().get(r);
                clipped(
                                genes.feature().regions().get(r),
                                axes(parent).stream().map(axes::indexOf).toList(),
                                half)
                        .ifPresent(region -> {
                            regions.add(region);
                            utilities.add(new Utility(
                                    List.of(utility.values().get(0) + shift), utility.precisions(), utility.rows()));
                        });
            }
        }
        Effect child = new Effect(
                own.name(),
                new Feature(regions, List.of(new Member(axes, 1))),
                utilities,
                own.origin(),
                own.share(),
                own.tentative());
        List<InputColumn> inputs = Stream.concat(mother.inputs().stream(), father.inputs().stream())
                .distinct()
                .toList();
        return new Model(mother.target(), inputs, mother.base(), List.of(child), mother.provenance());
    }

    private static List<Term> axes(Model model) {
        return model.effects().get(0).feature().members().get(0).axes();
    }

    /** A region on the child's axes, cut down to one half of the space; nothing if it lies in the other. */
    private static Optional<Region> clipped(Region region, List<Integer> childAxes, Condition.Between half) {
        Map<Integer, Condition.Between> sides = new TreeMap<>(Map.of(half.axis(), half));
        for (Condition condition : region.conditions()) {
            Condition.Between side = (Condition.Between) condition;
            int axis = childAxes.get(side.axis());
            sides.merge(
                    axis,
                    new Condition.Between(axis, side.above(), side.atMost(), side.orMissing()),
                    Condition.Between::and);
        }
        boolean empty = sides.values().stream()
                .anyMatch(side -> side.above() != null && side.atMost() != null && side.above() >= side.atMost());
        return empty ? Optional.empty() : Optional.of(new Region(List.copyOf(sides.values())));
    }
}
