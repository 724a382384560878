package lamina.pls0.overlay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.fit.Posterior;
import lamina.fit.Prior;
import lamina.fit.Screening;
import lamina.fit.bins.Scale;
import lamina.fit.sums.Design;
import lamina.fit.sums.Hessian;
import lamina.fit.sums.Vectors;
import lamina.model.Member;
import lamina.pls0.Superposition;
import lamina.select.Described;
import lamina.select.Transient;
import lamina.table.Bits;
import lamina.table.Names;

/** One region and the members that it has recruited so far. It scores changes of members, and rules make them. */
public final class Recruitment implements Described, Transient {
    private static final int MOST_MEMBERS = 64;
    /** How many members in a row are tried without a new best, since the first few cost the most to name. */
    private static final int PATIENCE = 8;
    /** A smaller gain may be an error of rounding, and would let two members take each other's place for ever. */
    private static final double ROUNDING = 1e-6;

    /** The subspaces to choose from, each row's curvature, and the cost of naming each number of members. */
    private static final class Pool {
        final Superposition seed;
        final List<SubspaceSearch.Place> places;
        final double[] bends;
        final double totalBend;
        final double[] namingCosts;
        private final double[][] overlaps;

        Pool(Superposition seed, List<SubspaceSearch.Place> places, double[] bends) {
            this.seed = seed;
            this.places = places;
            this.bends = bends;
            totalBend = Arrays.stream(bends).sum();
            double choices = choices(seed);
            namingCosts = IntStream.rangeClosed(0, MOST_MEMBERS)
                    .mapToDouble(size -> cost(choices, size))
                    .toArray();
            overlaps = new double[places.size()][];
        }

        /** The curvature of the rows that a place shares with each place. */
        double[] overlaps(int place) {
            if (overlaps[place] == null) {
                overlaps[place] = places.stream()
                        .mapToDouble(other -> Bits.sum(places.get(place).rows(), other.rows(), bends))
                        .toArray();
            }
            return overlaps[place];
        }
    }

    private final Pool pool;
    private final BitSet members;
    /** For each place of the pool, the sum of its overlaps with the members. */
    private final double[] shared;

    private final double slope;
    private final double bend;
    private final double square;

    private Recruitment(Pool pool, BitSet members, double[] shared, double slope, double bend, double square) {
        this.pool = pool;
        this.members = members;
        this.shared = shared;
        this.slope = slope;
        this.bend = bend;
        this.square = square;
    }

    /** The cost of naming some of a number of subspaces: how many, and then which. */
    public static double cost(double choices, int members) {
        double cost = 1.5 * Math.log(members + 1.0);
        for (int i = 0; i < members && i < choices; i++) {
            cost += Math.log((choices - i) / (i + 1));
        }
        return cost;
    }

    /** How many subspaces a pattern's descriptor could be laid on. */
    public static double choices(Superposition pattern) {
        return SubspaceSearch.count(pattern.screening(), pattern.descriptor());
    }

    /** The cost of naming the kinds of a pattern's axes: that of naming some axes, less that of choosing within their kinds. */
    public static double kindsCost(Superposition pattern) {
        Screening screening = pattern.screening();
        double cost = 0;
        List<Scale> scales = pattern.descriptor().scales();
        for (int axis = 0; axis < scales.size(); axis++) {
            Scale scale = scales.get(axis);
            double share = Math.max(1, screening.kind(scale).size())
                    / (double) screening.axes().size();
            cost += 0.5 * (1 - share)
                    - Math.log(share)
                    - Math.log((axis + 1.0) / Collections.frequency(scales.subList(0, axis + 1), scale));
        }
        return Math.max(0, cost);
    }

    public static List<Recruitment> around(Superposition seed) {
        return around(seed, List.of());
    }

    /** Two starts with no members: among the places where the seed's only region raises utility, and where it lowers it. */
    public static List<Recruitment> around(Superposition seed, Collection<Member> refused) {
        Screening screening = seed.screening();
        int outputs = screening.outputs();
        double[] direction = direction(seed);
        double[] slopes = new double[screening.rows()];
        double[] bends = new double[screening.rows()];
        for (int row = 0; row < slopes.length; row++) {
            for (int k = 0; k < outputs; k++) {
                slopes[row] += direction[k] * screening.evidence().gradient()[row * outputs + k];
                bends[row] += direction[k] * direction[k] * screening.evidence().curvature()[row * outputs + k];
            }
        }
        double drift = Arrays.stream(slopes).sum() / Arrays.stream(bends).sum();
        List<SubspaceSearch.Place> places = new SubspaceSearch(
                        screening, seed.descriptor(), Vectors.plus(slopes, -drift, bends), bends)
                .strongest(screening.settings().number("recruiting-work"));
        return Stream.of(1, -1)
                .map(sign -> places.stream()
                        .filter(place ->
                                sign * place.slope() > 0 && !refused.contains(Superposition.member(place.axes())))
                        .toList())
                .filter(agreeing -> agreeing.size() > 1)
                .map(agreeing -> new Recruitment(
                        new Pool(seed, agreeing, bends), new BitSet(), new double[agreeing.size()], 0, 0, 0))
                .toList();
    }

    /** The unit vector of outputs along which the seed's utility lies. */
    private static double[] direction(Superposition seed) {
        Screening screening = seed.screening();
        if (screening.outputs() == 1) {
            return new double[] {1};
        }
        Design design = Design.of(seed.feature(), screening.variables());
        Hessian curvature = design.curvature(screening.evidence());
        double[] gradient = curvature.centred(
                design.gather(screening.evidence().gradient(), screening.outputs()),
                screening.evidence().totalGradient());
        double[] step = new Posterior(curvature, Prior.independent(1), 0.5).step(gradient);
        return Vectors.times(1 / Math.sqrt(Vectors.dot(step, step) + Double.MIN_NORMAL), step);
    }

    /** The pattern or run whose region it lays on its members. */
    public Superposition seed() {
        return pool.seed;
    }

    public int memberCount() {
        return members.cardinality();
    }

    /** The likelihood that its members gain, less the cost of naming them. It takes two to make a class. */
    public double assurance() {
        double variance = variance(bend, square);
        double ridge = seed().screening().ridge();
        return memberCount() < 2
                ? Double.NEGATIVE_INFINITY
                : (slope * slope / (variance + ridge) - Math.log(1 + variance / ridge)) / 2
                        - pool.namingCosts[memberCount()];
    }

    /** Trials with the best further member, with the best two, and so on. */
    public List<MemberChange> tryRecruiting() {
        List<Recruitment> trials = new ArrayList<>();
        Recruitment best = this;
        Recruitment grown = this;
        while (grown.memberCount()
                < Math.min(Math.min(MOST_MEMBERS, pool.places.size()), best.memberCount() + PATIENCE)) {
            grown = grown.withBestRecruit();
            trials.add(grown);
            best = grown.assurance() > best.assurance() ? grown : best;
        }
        return ranked(trials.stream());
    }

    /** Trials without each member, and with the best other in its place. */
    public List<MemberChange> tryShedding() {
        return ranked(
                members.stream().mapToObj(this::flipped).flatMap(fewer -> Stream.of(fewer, fewer.withBestRecruit())));
    }

    private List<MemberChange> ranked(Stream<Recruitment> trials) {
        List<Recruitment> sorted = trials.filter(trial -> trial.memberCount() > 1)
                .sorted(Comparator.comparingDouble(trial -> -trial.assurance()))
                .toList();
        return IntStream.range(0, sorted.size())
                .mapToObj(
                        i -> new MemberChange(i + 1, sorted.get(i).assurance() - assurance() - ROUNDING, sorted.get(i)))
                .toList();
    }

    /** The seed's region on these members, judged on the rows. */
    public Overlay overlay() {
        Superposition seed = seed();
        List<Member> inFileOrder = members.stream()
                .mapToObj(i -> pool.places.get(i).axes())
                .sorted(Comparator.comparing(
                        axes -> axes.stream()
                                .mapToInt(seed.screening()::position)
                                .toArray(),
                        Arrays::compare))
                .map(Superposition::member)
                .toList();
        Superposition laid = seed.over(inFileOrder, 1 + kindsCost(seed) + pool.namingCosts[memberCount()]);
        return seed.suggested() ? Overlay.of(laid) : new Overlay(laid, seed.assurance(), laid.gain());
    }

    private Recruitment withBestRecruit() {
        int best = members.nextClearBit(0);
        double most = -1;
        double ridge = seed().screening().ridge();
        for (int at = best; at < shared.length; at = members.nextClearBit(at + 1)) {
            SubspaceSearch.Place place = pool.places.get(at);
            double newSlope = slope + place.slope();
            double strength = newSlope
                    * newSlope
                    / (variance(bend + place.bend(), square + 2 * shared[at] + place.bend()) + ridge);
            best = strength > most ? at : best;
            most = Math.max(most, strength);
        }
        return flipped(best);
    }

    /** The curvature of the count per row, once the base has moved. */
    private double variance(double someBend, double someSquare) {
        return Math.max(0, someSquare - someBend * someBend / pool.totalBend);
    }

    /** With a place of the pool recruited, or shed if it is a member. */
    private Recruitment flipped(int at) {
        SubspaceSearch.Place place = pool.places.get(at);
        int sign = members.get(at) ? -1 : 1;
        BitSet others = (BitSet) members.clone();
        others.flip(at);
        return new Recruitment(
                pool,
                others,
                Vectors.plus(shared, sign, pool.overlaps(at)),
                slope + sign * place.slope(),
                bend + sign * place.bend(),
                square + 2 * sign * shared[at] + place.bend());
    }

    @Override
    public String describe() {
        return members.isEmpty()
                ? Names.count(pool.places.size(), "subspace") + " to recruit from"
                : memberCount() + " recruited members";
    }
}
