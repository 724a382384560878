package lamina.mrp;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import lamina.fit.bins.Literal;
import lamina.logic.BitWords;
import lamina.logic.Contrast;
import lamina.logic.ContrastSample;
import lamina.logic.Equation;
import lamina.logic.Formula;
import lamina.logic.FormulaCost;
import lamina.logic.SampleCell;
import lamina.logic.TopScores;
import org.jspecify.annotations.Nullable;

/**
 * Solves for the linear dependencies of the rows on either side of a cell: parities, remainders and equal sums. It solves
 * modulo each prime that the side's share of the rows makes plausible, lifts to powers of a prime, and joins primes. An
 * equation in whole numbers holds modulo every prime, so each solution is also tried without its modulus.
 */
public final class DependencySearch {
    private static final int KEPT = 3;
    /** One remainder in p holds about 1/p of the rows. Primes are tried until that is this many times too few. */
    private static final double RARER = 4;
    /** So many rows of the other side show whether a dependency tells the sides apart. */
    private static final int OTHER_ROWS = 64;
    /** The rows of the relation that are taken beyond twice the columns. */
    private static final int SPARE_ROWS = 64;
    /** One elimination of n columns takes about n cubed over this many steps. */
    private static final double PACKING = 4;

    /** A count's remainder by 6 may pay for its name on too few rows for that by 2 or by 3 to do so. */
    private static final int MULTIPLES = 3;

    private record Solution(Dependency dependency, Equation equation, double assurance, int[] holds) {}

    private final Contrast contrast;
    private final ContrastSample sample;
    private final SampleCell cell;
    private final Summands summands;
    private final int[][] columns;
    private final TopScores<Equation> best;

    private DependencySearch(Contrast contrast, SampleCell cell, Summands summands, TopScores<Equation> best) {
        this.contrast = contrast;
        this.sample = contrast.sample();
        this.cell = cell;
        this.summands = summands;
        this.columns = summands.values();
        this.best = best;
    }

    /** The best few that pay for their names within the cell, among as many columns as the work allows. */
    public static List<Formula> best(Contrast contrast, SampleCell cell, long work) {
        TopScores<Equation> best = new TopScores<>(KEPT);
        int most = (int) Math.cbrt(PACKING * work);
        Summands numbers = new Summands(contrast, true, most);
        long each = numbers.ambiguous() ? work / 2 : work;
        new DependencySearch(contrast, cell, numbers, best).search(each);
        if (numbers.ambiguous()) {
            new DependencySearch(contrast, cell, new Summands(contrast, false, most), best).search(each);
        }
        return best.items().stream().map(equation -> equation.formula(contrast)).toList();
    }

    /** The rarer side is the likelier relation, so it goes first and gets more of the work. */
    private void search(long work) {
        if (columns.length < 2) {
            return;
        }
        int[] yes = places(cell.yes());
        int[] no = places(cell.no());
        long until = contrast.spent() + work;
        double share = sample.shareOfYes(cell);
        if (!parity(yes, no, work / 8)) {
            boolean yesFirst = share <= 0.5;
            double rarer = Math.min(share, 1 - share);
            long first = (long) ((1 - rarer) * (until - contrast.spent()));
            if (!solve(yesFirst ? yes : no, yesFirst ? no : yes, rarer, first)) {
                solve(yesFirst ? no : yes, yesFirst ? yes : no, 1 - rarer, until - contrast.spent());
            }
        }
    }

    /** Modulo 2 both sides are relations with the same weights, so all rows count. Returns whether one has no exceptions. */
    private boolean parity(int[] yes, int[] no, long work) {
        int[] all =
                shuffled(IntStream.concat(Arrays.stream(yes), Arrays.stream(no)).toArray());
        int[] sides = new int[sample.size()];
        Arrays.stream(yes).forEach(place -> sides[place] = 1);
        boolean exact = false;
        for (int[] digits : walk(2, with(sides), all, new int[0], work)) {
            Dependency nothing = new Dependency(new int[columns.length], 1);
            exact |= exact(judged(nothing.lifted(digits, 2), yes, no), yes);
        }
        return exact;
    }

    /** Returns whether some dependency has no exceptions. */
    private boolean solve(int[] own, int[] others, double share, long work) {
        int[] primes = IntStream.rangeClosed(2, (int) Math.min(RARER / share, others.length))
                .filter(number -> IntStream.range(2, number).noneMatch(factor -> number % factor == 0))
                .toArray();
        double total =
                Arrays.stream(primes).mapToDouble(DependencySearch::belief).sum();
        long until = contrast.spent() + work;
        Solution joined = null;
        for (int i = 0; i < primes.length && contrast.spent() < until; i++) {
            long part = (long) (work * belief(primes[i]) / total);
            Solution found = null;
            for (int[] weights : walk(primes[i], columns, own, others, part)) {
                found = better(found, judged(new Dependency(weights, primes[i]), own, others));
            }
            if (found != null && found.assurance() > 0) {
                found = lifted(found, primes[i], own, others, part);
                joined = joined == null
                        ? found
                        : better(
                                better(joined, found),
                                Dependency.coprime(joined.dependency().modulus(), primes[i])
                                        ? judged(joined.dependency().with(found.dependency()), own, others)
                                        : found);
                if (exact(joined, own)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A step modulo 2 covers three times the rows, so that prime needs less. */
    private static double belief(int prime) {
        return prime == 2 ? 0.15 : 1.0 / prime;
    }

    /** Where a dependency holds on both sides, the quotient of its sum may depend on the columns in its turn. */
    private Solution lifted(Solution start, int prime, int[] own, int[] others, long work) {
        Dependency dependency = start.dependency();
        int modulus = dependency.modulus();
        long[] sums = dependency.sums(columns);
        long remainder = commonest(sums, own, modulus);
        int[] quotients = new int[sums.length];
        Arrays.setAll(quotients, row -> Math.floorMod(Math.floorDiv(sums[row], modulus), prime));
        int[] inside = where(sums, own, modulus, remainder);
        int[] strays = where(sums, others, modulus, remainder);
        Solution found = start;
        if (strays.length > 0 && (long) modulus * prime <= own.length + others.length) {
            for (int[] digits : walk(prime, with(quotients), inside, strays, work)) {
                found = better(found, judged(dependency.lifted(digits, prime), own, others));
            }
        }
        return found.dependency().modulus() == modulus ? start : lifted(found, prime, own, others, work);
    }

    private int[][] with(int[] last) {
        int[][] longer = Arrays.copyOf(columns, columns.length + 1);
        longer[columns.length] = last;
        return longer;
    }

    /** The weights that tell the rows apart best for their members. A column beyond the summands must be a member. */
    private List<int[]> walk(int prime, int[][] values, int[] own, int[] others, long work) {
        // A bit is a third as wide as any other remainder.
        int[] rows = Arrays.copyOf(own, Math.min(own.length, (2 * values.length + SPARE_ROWS) * (prime == 2 ? 2 : 1)));
        int[] against = Arrays.copyOf(others, Math.min(others.length, OTHER_ROWS));
        double[] costs = new double[values.length + 1];
        for (int members = 1; members < costs.length; members++) {
            costs[members] = costs[members - 1] + Math.log((prime - 1.0) * (costs.length - members) / members);
        }
        TopScores<int[]> lightest = new TopScores<>(KEPT);
        Tableau tableau = new Tableau(prime, values, shuffled(rows), against);
        tableau.walk(contrast.random(), work, (vector, members, exceptions, failing) -> {
            double score = gain(rows.length, exceptions, against.length, failing) - costs[members] / 2;
            if (score > Math.max(0, lightest.bar())) {
                int[] weights = tableau.weights(vector);
                if (values.length == columns.length || weights[columns.length] != 0) {
                    lightest.offer(score, (long) members << 40 | (long) exceptions << 20 | failing, weights);
                    return exceptions > 0 || failing < against.length || score < costs[members];
                }
            }
            return true;
        });
        contrast.spend(tableau.spent());
        return lightest.items();
    }

    /** The likelihood that a dependency gains; with no other rows, against a coin. */
    private double gain(int rows, int exceptions, int others, int failing) {
        return others == 0
                ? rows * Math.log(2) - sample.entropy(rows - exceptions, exceptions)
                : sample.entropy(rows, others)
                        - sample.entropy(rows - exceptions, others - failing)
                        - sample.entropy(exceptions, failing);
    }

    /** On all rows of the cell, with its modulus, a small multiple of it, or none. */
    private Solution judged(Dependency dependency, int[] own, int[] others) {
        List<Equation.Summand> named = dependency.smallest(summands);
        long[] sums = new long[sample.size()];
        for (Equation.Summand summand : named) {
            add(summand, sums);
        }
        contrast.spend((long) (named.size() + 4 * MULTIPLES) * sums.length);
        Solution found = under(0, dependency, named, sums, own, others);
        for (int times = 1; times <= MULTIPLES; times++) {
            found = better(found, under(times * dependency.modulus(), dependency, named, sums, own, others));
        }
        if (found.assurance() > -FormulaCost.NODE && !named.isEmpty() && allowed(named)) {
            best.offer(found.assurance(), (long) found.holds()[0] << 32 | found.holds()[1], found.equation());
        }
        return found;
    }

    private Solution under(
            int modulus, Dependency dependency, List<Equation.Summand> named, long[] sums, int[] own, int[] others) {
        long remainder = commonest(sums, own, modulus);
        int[] holds = {where(sums, own, modulus, remainder).length, where(sums, others, modulus, remainder).length};
        int yeses = holds[sample.isYes(own[0]) ? 0 : 1];
        int noes = holds[0] + holds[1] - yeses;
        Equation equation = new Equation(named, modulus, remainder);
        double assurance = sample.cell(yeses, noes)
                + sample.cell(cell.yeses() - yeses, cell.noes() - noes)
                - sample.cell(cell.yeses(), cell.noes())
                - equation.cost(contrast.screening());
        return new Solution(dependency, equation, assurance, holds);
    }

    private boolean allowed(List<Equation.Summand> named) {
        return contrast.screening()
                .allows(named.stream().map(Equation.Summand::axis).toList());
    }

    private void add(Equation.Summand summand, long[] sums) {
        Literal test = summand.test();
        short[] codes = summand.axis().codes();
        double[] numbers = test == null
                ? contrast.screening().variables().numbers(summand.axis().term())
                : new double[0];
        for (int place = 0; place < sums.length; place++) {
            int row = sample.row(place);
            sums[place] += summand.weight() * (test == null ? (long) numbers[row] : test.holds(codes[row]) ? 1L : 0L);
        }
    }

    private static boolean exact(Solution solution, int[] own) {
        return solution.assurance() > 0 && solution.holds()[0] == own.length && solution.holds()[1] == 0;
    }

    private static Solution better(@Nullable Solution one, Solution other) {
        return one == null || other.assurance() > one.assurance() ? other : one;
    }

    /** The remainder that most of these rows have. */
    private static long commonest(long[] sums, int[] rows, int modulus) {
        long[] sorted = new long[rows.length];
        for (int i = 0; i < rows.length; i++) {
            sorted[i] = remainder(sums[rows[i]], modulus);
        }
        Arrays.sort(sorted);
        long commonest = sorted[0];
        for (int i = 1, most = 1; i < sorted.length; i++) {
            if (sorted[i] == sorted[i - most]) {
                commonest = sorted[i];
                most++;
            }
        }
        return commonest;
    }

    private static int[] where(long[] sums, int[] rows, int modulus, long remainder) {
        int[] kept = new int[rows.length];
        int count = 0;
        for (int row : rows) {
            if (remainder(sums[row], modulus) == remainder) {
                kept[count++] = row;
            }
        }
        return Arrays.copyOf(kept, count);
    }

    private static long remainder(long sum, int modulus) {
        return modulus == 0 ? sum : Math.floorMod(sum, (long) modulus);
    }

    /** In a random order. */
    private int[] places(long[] rows) {
        return shuffled(IntStream.range(0, sample.size())
                .filter(place -> BitWords.has(rows, place))
                .toArray());
    }

    private int[] shuffled(int[] places) {
        Random random = contrast.random();
        for (int i = places.length - 1; i > 0; i--) {
            int other = random.nextInt(i + 1);
            int place = places[other];
            places[other] = places[i];
            places[i] = place;
        }
        return places;
    }
}
