package lamina.pls0.overlay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import lamina.fit.Posterior;
import lamina.fit.Prior;
import lamina.fit.Screening;
import lamina.fit.bins.Scale;
import lamina.fit.sums.Design;
import lamina.fit.sums.Hessian;
import lamina.fit.sums.Vectors;
import lamina.model.Member;
import lamina.pls0.Superposition;
import lamina.table.Bits;

/** Lets a region recruit and shed members, so that a class competes finished and is priced whole. */
public final class Recruitment {
    private static final int MOST_MEMBERS = 64;
    /** How many members in a row may be added without a new best, since the first few cost the most to name. */
    private static final int PATIENCE = 8;

    private final List<SubspaceSearch.Place> pool;
    private final double[] bends;
    private final double totalBend;
    private final double ridge;
    private final double[] namingCosts;
    private final double[][] overlaps;
    private final double[] shared;
    private final boolean[] in;
    private int size;
    private double slope;
    private double bend;
    private double square;

    private Recruitment(List<SubspaceSearch.Place> pool, double[] bends, double ridge, double choices) {
        this.pool = pool;
        this.bends = bends;
        this.totalBend = Arrays.stream(bends).sum();
        this.ridge = ridge;
        this.namingCosts = IntStream.rangeClosed(0, MOST_MEMBERS + 1)
                .mapToDouble(members -> cost(choices, members))
                .toArray();
        this.overlaps = new double[pool.size()][];
        this.shared = new double[pool.size()];
        this.in = new boolean[pool.size()];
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

    /** The best class for a pattern's only region, without the refused members; the pattern itself if there is none. */
    public static Superposition around(Superposition seed, Collection<Member> refused) {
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
        double choices = choices(seed);
        Recruitment best = null;
        for (int sign : new int[] {1, -1}) {
            List<SubspaceSearch.Place> pool = places.stream()
                    .filter(place -> sign * place.slope() > 0 && !refused.contains(Superposition.member(place.axes())))
                    .toList();
            Recruitment recruitment = new Recruitment(pool, bends, screening.ridge(), choices);
            recruitment.grow();
            recruitment.exchange();
            best = recruitment.size > 1 && (best == null || recruitment.assurance() > best.assurance())
                    ? recruitment
                    : best;
        }
        return best == null ? seed : seed.over(best.members(screening), 1 + kindsCost(seed) + cost(choices, best.size));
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

    private List<Member> members(Screening screening) {
        return IntStream.range(0, in.length)
                .filter(i -> in[i])
                .mapToObj(i -> pool.get(i).axes())
                .sorted(Comparator.comparing(
                        axes -> axes.stream().mapToInt(screening::position).toArray(), Arrays::compare))
                .map(Superposition::member)
                .toList();
    }

    /** Adds the best member again and again, then goes back to the best size. */
    private void grow() {
        List<Integer> added = new ArrayList<>();
        int bestSize = 0;
        double best = Double.NEGATIVE_INFINITY;
        while (size < Math.min(MOST_MEMBERS, pool.size()) && size < bestSize + PATIENCE) {
            int next = bestRecruit();
            flip(next);
            added.add(next);
            if (size == 2 || assurance() > best) {
                best = assurance();
                bestSize = size;
            }
        }
        added.subList(bestSize, added.size()).forEach(this::flip);
    }

    /** Sheds, recruits and exchanges single members while assurance rises. */
    private void exchange() {
        for (boolean rising = size > 1; rising; ) {
            double before = assurance();
            for (int member = 0; member < in.length; member++) {
                if (in[member]) {
                    flip(member);
                    int other = bestRecruit();
                    if (size < 2 || after(other) > assurance()) {
                        flip(other);
                    }
                }
            }
            int next = bestRecruit();
            if (next >= 0 && size < MOST_MEMBERS && after(next) > assurance()) {
                flip(next);
            }
            rising = assurance() > before + 1e-6;
        }
    }

    private int bestRecruit() {
        int best = -1;
        double most = -1;
        for (int member = 0; member < in.length; member++) {
            if (!in[member]) {
                SubspaceSearch.Place place = pool.get(member);
                double newSlope = slope + place.slope();
                double strength = newSlope
                        * newSlope
                        / (variance(bend + place.bend(), square + 2 * shared[member] + place.bend()) + ridge);
                best = strength > most ? member : best;
                most = Math.max(most, strength);
            }
        }
        return best;
    }

    private double assurance() {
        return assurance(slope, bend, square, size);
    }

    private double after(int member) {
        SubspaceSearch.Place place = pool.get(member);
        return assurance(
                slope + place.slope(), bend + place.bend(), square + 2 * shared[member] + place.bend(), size + 1);
    }

    private double assurance(double someSlope, double someBend, double someSquare, int members) {
        double variance = variance(someBend, someSquare);
        return (someSlope * someSlope / (variance + ridge) - Math.log(1 + variance / ridge)) / 2 - namingCosts[members];
    }

    /** The curvature of the count per row, once the base has moved. */
    private double variance(double someBend, double someSquare) {
        return Math.max(0, someSquare - someBend * someBend / totalBend);
    }

    private void flip(int member) {
        SubspaceSearch.Place place = pool.get(member);
        if (overlaps[member] == null) {
            overlaps[member] = pool.stream()
                    .mapToDouble(other -> Bits.sum(place.rows(), other.rows(), bends))
                    .toArray();
        }
        int sign = in[member] ? -1 : 1;
        square += 2 * sign * shared[member] + place.bend();
        for (int other = 0; other < shared.length; other++) {
            shared[other] += sign * overlaps[member][other];
        }
        slope += sign * place.slope();
        bend += sign * place.bend();
        size += sign;
        in[member] = !in[member];
    }
}
