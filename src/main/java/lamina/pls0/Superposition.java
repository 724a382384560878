package lamina.pls0;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lamina.fit.Proposal;
import lamina.fit.Screening;
import lamina.fit.WholeTables;
import lamina.fit.bins.Grid;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variable;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Term;
import lamina.pls0.cluster.Boxes;
import lamina.pls0.cluster.Clustering;
import lamina.pls0.cluster.Split;
import lamina.pls0.cluster.Tally;
import org.jspecify.annotations.Nullable;

/** Subspaces laid on top of each other under one descriptor, with what that gains in a round. One subspace is the ground case. */
public final class Superposition {
    private static final int MOST_CELLS = 300;
    private static final int MOST_OVERLAID_CELLS = 130;
    private static final int MOST_EXACT_LEVELS = 17;
    private static final int MOST_COARSE_LEVELS = 10;

    private final Screening screening;
    private final List<Member> members;
    private final double membersCost;
    private final UtilityDescriptor descriptor;
    private final double gain;
    private final boolean suggested;
    private final @Nullable Clustering clustering;

    public Superposition(
            Screening screening, List<Member> members, double membersCost, UtilityDescriptor descriptor, double gain) {
        this(screening, members, membersCost, descriptor, gain, false, null);
    }

    private Superposition(
            Screening screening,
            List<Member> members,
            double membersCost,
            UtilityDescriptor descriptor,
            double gain,
            boolean suggested,
            @Nullable Clustering clustering) {
        this.suggested = suggested;
        this.clustering = clustering;
        this.screening = screening;
        this.members = List.copyOf(members);
        this.membersCost = membersCost;
        this.descriptor = descriptor;
        this.gain = gain;
    }

    /** Members with no region yet. In few rows their columns can seem of different kinds; the commonest kinds then stay. */
    public static Superposition unsplit(Screening screening, List<Member> members, double membersCost) {
        Map<List<Scale>, List<Member>> byKinds = members.stream()
                .collect(Collectors.groupingBy(
                        member -> screening.axes(member).stream()
                                .map(Variable::scale)
                                .toList(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        Map.Entry<List<Scale>, List<Member>> commonest =
                Collections.max(byKinds.entrySet(), Comparator.comparingInt(kinds -> kinds.getValue()
                        .size()));
        return new Superposition(
                screening,
                commonest.getValue(),
                membersCost,
                new UtilityDescriptor(commonest.getKey(), List.of(), 0),
                0);
    }

    /** One subspace with no region yet. */
    public static Superposition unsplit(Screening screening, List<Variable> axes) {
        return unsplit(screening, List.of(member(axes)), screening.cost(axes));
    }

    public static Superposition of(
            Screening screening, List<Member> members, double membersCost, UtilityDescriptor descriptor) {
        return new Superposition(
                screening,
                members,
                membersCost,
                descriptor,
                screening.gain(new Feature(descriptor.regions(), members), descriptor.prior()));
    }

    public static Member member(List<Variable> axes) {
        return new Member(axes.stream().map(Variable::term).toList(), 1);
    }

    /** The same descriptor over other members. */
    public Superposition over(List<Member> others, double othersCost) {
        Superposition moved = of(screening, others, othersCost, descriptor);
        return suggested ? moved.suggestion() : moved;
    }

    /** The same, with its region only suggested: it cannot become a feature until a rule of CLUSTER makes that split. */
    public Superposition suggestion() {
        return new Superposition(screening, members, membersCost, descriptor, gain, true, null);
    }

    public boolean suggested() {
        return suggested;
    }

    public Screening screening() {
        return screening;
    }

    public List<Member> members() {
        return members;
    }

    public double membersCost() {
        return membersCost;
    }

    public UtilityDescriptor descriptor() {
        return descriptor;
    }

    public Feature feature() {
        return new Feature(descriptor.regions(), members);
    }

    /** The log marginal likelihood gained, in nats, if the loss were a parabola. */
    public double gain() {
        return gain;
    }

    public double cost() {
        return screening.settings().number("feature-cost") + membersCost + descriptor.cost();
    }

    public double assurance() {
        return gain - cost();
    }

    /** The split that a screen has suggested, or else the best further one. */
    public Split trySplit() {
        if (suggested) {
            return new Split(descriptor.regions(), descriptor.cost(), gain - descriptor.cost(), true, null);
        } else if (clustering != null) {
            return clustering.best();
        }
        Grid grid = descriptor.whole() == null ? grid() : null;
        if (grid == null) {
            return Split.NONE;
        }
        Tally tally = Tally.of(screening, grid, members);
        return new Clustering(grid, Boxes.of(grid, tally.cutsBoxes(), this::comparable), tally, descriptor.regions())
                .best();
    }

    /** With one of its own splits made. */
    public Superposition after(Split split) {
        if (suggested) {
            return new Superposition(screening, members, membersCost, descriptor, gain);
        }
        UtilityDescriptor refined =
                new UtilityDescriptor(descriptor.scales(), split.regions(), descriptor.cost() + split.cost());
        double total = screening.settings().text("assurance").equals("paper")
                ? of(screening, members, membersCost, refined).gain
                : gain + split.gain();
        return new Superposition(screening, members, membersCost, refined, total, false, split.clustering());
    }

    private boolean comparable(int left, int right) {
        List<Term> axes = members.get(0).axes();
        return descriptor.scales().get(left) == descriptor.scales().get(right)
                || (axes.get(left) instanceof Term.Count && axes.get(right) instanceof Term.Count);
    }

    /** The finest grid that is small enough, or null if the regions alone need a larger one. */
    private @Nullable Grid grid() {
        List<Scale> scales = descriptor.scales();
        boolean decided = Grid.decides(scales, descriptor.regions());
        int most = members.size() == 1 ? MOST_CELLS : MOST_OVERLAID_CELLS;
        int finest = scales.size() == 1
                ? most - 2
                : scales.stream().allMatch(scale -> scale.size() <= MOST_EXACT_LEVELS)
                        ? MOST_EXACT_LEVELS
                        : MOST_COARSE_LEVELS;
        for (int levels = finest; decided && levels >= 1; levels = levels * 3 / 4) {
            Grid grid = Grid.of(scales, levels, descriptor.regions());
            if (grid.cells() <= most) {
                return grid;
            }
        }
        return null;
    }

    public Proposal proposal() {
        return new Proposal(feature(), descriptor.prior(), cost(), false);
    }

    /** A table over the count of members in the first region, for when utility is not in proportion to it. */
    public Proposal stepped() {
        List<Member> count = List.of(Member.of(new Term.Count(feature(), 0)));
        return WholeTables.of(count, screening.study().variables(), MOST_EXACT_LEVELS, cost() + 1, false);
    }

    /** How many cells a table over its subspace has at full detail. */
    public int cells() {
        return (int) descriptor.scales().stream()
                .mapToDouble(scale -> scale.size() + (scale.hasMissing() ? 1 : 0))
                .reduce(1, (a, b) -> a * b);
    }

    /** The same members with a region for every cell, of at most this many levels an axis. */
    public Superposition whole(int levels) {
        Proposal table = WholeTables.of(members, screening.variables(), levels, 0, false);
        return of(
                screening,
                members,
                membersCost,
                new UtilityDescriptor(descriptor.scales(), table.feature().regions(), 1, table.prior()));
    }
}
