package lamina.logic;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import lamina.fit.Fit;
import lamina.fit.Guidance;
import lamina.fit.Screening;
import lamina.fit.bins.Variable;
import lamina.fit.sums.Evidence;
import lamina.model.Member;

/**
 * What MRP and HFC try to tell apart: one class from the rest, or high values from low ones, on the rows that are still
 * unexplained. It holds the atoms to build from, and counts the work that is spent on it. One thread owns it.
 */
public final class Contrast {
    private static final int MOST_CLASSES = 3;
    private static final int LEAST_ROWS_A_SIDE = 4;

    private final Screening screening;
    private final ContrastSample sample;
    private final List<Formula> atoms;
    private final Random random;
    private final Map<Long, Boolean> allowed = new HashMap<>();
    private long spent;

    Contrast(Screening screening, List<Variable> ranked, ContrastSample sample, Random random) {
        this.screening = screening;
        this.sample = sample;
        this.atoms = Atoms.of(screening, ranked, sample);
        this.random = random;
    }

    /**
     * A contrast for each of the classes that are least explained.
     *
     * @param ranked the screening's axes, the most promising first
     * @param fit the features that the screening looks at
     *
     */
    public static List<Contrast> of(Screening screening, List<Variable> ranked, Fit fit, int rows, long seed) {
        Evidence evidence = fit.evidence().perClass();
        double[] unexplained = new double[evidence.outputs()];
        for (int i = 0; i < evidence.gradient().length; i++) {
            unexplained[i % unexplained.length] += Math.abs(evidence.gradient()[i]);
        }
        List<Contrast> contrasts = new ArrayList<>();
        for (int output : IntStream.range(0, unexplained.length)
                .boxed()
                .sorted(Comparator.comparingDouble(output -> -unexplained[output]))
                .limit(MOST_CLASSES)
                .toList()) {
            Random random = new Random(BitWords.mix(seed) + output);
            ContrastSample sample = ContrastSample.unexplained(screening.study(), evidence, output, rows, random);
            if (Math.min(sample.yeses(), sample.noes()) >= LEAST_ROWS_A_SIDE) {
                contrasts.add(new Contrast(screening, ranked, sample, random));
            }
        }
        return contrasts.stream().filter(contrast -> !contrast.atoms.isEmpty()).toList();
    }

    public Screening screening() {
        return screening;
    }

    public ContrastSample sample() {
        return sample;
    }

    public List<Formula> atoms() {
        return atoms;
    }

    public List<Formula> atoms(Variable axis) {
        return atoms.stream().filter(atom -> atom.atom().axis() == axis).toList();
    }

    public Random random() {
        return random;
    }

    /** How many literals there are to build from. */
    public int literals() {
        return atoms.size();
    }

    /** The axes that the literals test, the most promising first. */
    public List<Variable> axes() {
        return axes(-1L >>> -atoms.size());
    }

    /** The most that anything could gain, in nats. */
    public double entropy() {
        return sample.gain(sample.yes());
    }

    /** The work so far, in steps over a word of rows. */
    public long spent() {
        return spent;
    }

    public void spend(long steps) {
        spent += steps;
    }

    /** The axes of the atoms at these places, given as bits. */
    public List<Variable> axes(long places) {
        Set<Variable> axes = new LinkedHashSet<>();
        for (long rest = places; rest != 0; rest &= rest - 1) {
            axes.add(atoms.get(Long.numberOfTrailingZeros(rest)).atom().axis());
        }
        return List.copyOf(axes);
    }

    /** The subspace of some axes, in the order of the file. */
    public Member member(List<Variable> axes) {
        return new Member(
                axes.stream()
                        .sorted(Comparator.comparingInt(screening.axes()::indexOf))
                        .map(Variable::term)
                        .toList(),
                1);
    }

    /** Whether the expert's knowledge lets one feature read the atoms at these places. */
    public boolean allows(long places) {
        return screening.study().guidance() == Guidance.NONE
                || allowed.computeIfAbsent(places, unused -> screening.allows(axes(places)));
    }

    /** What a formula gains on the sample, less the cost of naming it. */
    public double assurance(Formula formula) {
        return allows(formula.atoms()) ? sample.gain(formula.rows()) - formula.cost() : Double.NEGATIVE_INFINITY;
    }

    /** The rows of the sample that a formula puts on the wrong side. */
    public int errors(Formula formula) {
        return sample.errors(formula.rows());
    }

    /** The formulas with most assurance, each turned to favour yes. Of those that part the rows alike, the cheapest stays. */
    public List<Formula> best(List<Formula> formulas, int count) {
        TopScores<Formula> best = new TopScores<>(count);
        for (Formula formula : formulas) {
            Formula turned = sample.favours(formula.rows()) ? formula : formula.not();
            long key = 0;
            for (int word = 0; word < sample.words(); word++) {
                key = BitWords.mix(key + (turned.rows()[word] & (sample.yes()[word] | sample.no()[word])));
            }
            best.offer(assurance(turned), key, turned);
        }
        return best.items();
    }

    @Override
    public String toString() {
        return sample.yeses() + " rows against " + sample.noes();
    }
}
