package lamina.logic;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import lamina.fit.Fit;
import lamina.fit.Guidance;
import lamina.fit.Screening;
import lamina.fit.bins.Literal;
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
    private final List<Variable> ranked;
    private final ContrastSample sample;
    /** Every atom so far, by its place. The promising ones come first. */
    private final List<Formula> known = new ArrayList<>();

    private final Map<List<Object>, Formula> byTest = new HashMap<>();
    private final List<Formula> atoms;
    private final List<Formula> signed = new ArrayList<>();
    private final Map<Variable, List<Formula>> byAxis = new LinkedHashMap<>();
    private final Random random;
    private final Map<BitSet, Boolean> allowed = new HashMap<>();
    private long spent;

    private Contrast(Screening screening, List<Variable> ranked, ContrastSample sample, int literals, Random random) {
        this.screening = screening;
        this.ranked = ranked;
        this.sample = sample;
        this.random = random;
        atoms = Atoms.of(screening, ranked, sample, literals).stream()
                .map(this::atom)
                .toList();
        for (Formula atom : atoms) {
            byAxis.computeIfAbsent(atom.atom().axis(), unused -> new ArrayList<>())
                    .add(atom);
            signed.add(atom);
            signed.add(atom.not());
        }
    }

    /**
     * A contrast for each of the classes that are least explained.
     *
     * @param ranked the screening's axes, the most promising first
     * @param fit the features that the screening looks at
     *
     */
    public static List<Contrast> of(Screening screening, List<Variable> ranked, Fit fit, int rows, long seed) {
        int literals = screening.settings().count("logic-literals");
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
                contrasts.add(new Contrast(screening, ranked, sample, literals, random));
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

    /** The screening's axes, the most promising first. */
    public List<Variable> ranked() {
        return ranked;
    }

    /** The promising atoms, which every search builds from. */
    public List<Formula> atoms() {
        return atoms;
    }

    /** The promising atoms of one axis. */
    public List<Formula> atoms(Variable axis) {
        return byAxis.getOrDefault(axis, List.of());
    }

    /** Each promising atom, and then its negation. */
    public List<Formula> signedAtoms() {
        return signed;
    }

    /** The promising atoms, and then one for each further axis, up to so many in all. */
    public List<Formula> widerAtoms(int most) {
        List<Formula> wider = new ArrayList<>(atoms.subList(0, Math.min(most, atoms.size())));
        for (int i = 0; i < ranked.size() && wider.size() < most; i++) {
            Variable axis = ranked.get(i);
            if (!byAxis.containsKey(axis) && screening.allows(List.of(axis))) {
                Atoms.literals(axis, sample).stream().limit(1).forEach(test -> wider.add(atom(axis, test)));
            }
        }
        return wider;
    }

    /** Any literal as an atom, promising or not. */
    public Formula atom(Variable axis, Literal literal) {
        return atom(Atom.of(screening, axis, literal));
    }

    Formula atom(Atom atom) {
        return byTest.computeIfAbsent(List.of(atom.axis(), atom.literal()), unused -> {
            known.add(Formula.atom(atom, known.size(), sample.where(atom.axis(), atom.literal())));
            return known.get(known.size() - 1);
        });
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
        return List.copyOf(byAxis.keySet());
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

    /** The axes of the atoms at these places. */
    public List<Variable> axes(BitSet places) {
        return places.stream()
                .mapToObj(place -> known.get(place).atom().axis())
                .distinct()
                .toList();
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

    /** Whether the expert's knowledge lets one feature read all these. */
    public boolean allows(List<Formula> formulas) {
        return screening.study().guidance() == Guidance.NONE
                || allowed.computeIfAbsent(Formula.atoms(formulas), places -> screening.allows(axes(places)));
    }

    /** What a formula gains on the sample, less the cost of naming it. */
    public double assurance(Formula formula) {
        return allows(List.of(formula)) ? sample.gain(formula.rows()) - formula.cost() : Double.NEGATIVE_INFINITY;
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
