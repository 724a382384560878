package lamina.logic;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import lamina.fit.Screening;
import lamina.fit.bins.Literal;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variable;

/** Chooses the literals that relations and formulas are built from. A narrow table gives all of its own. */
final class Atoms {
    private static final int SHARE_OF_AN_AXIS = 3;
    private static final int MOST_THRESHOLDS = 24;
    private static final int MOST_EQUATED = 12;
    private static final int MOST_EQUALITIES = 6;

    private Atoms() {}

    /** Each axis's best literal, then each one's second best, and so on. The axes come in order of promise. */
    static List<Atom> of(Screening screening, List<Variable> ranked, ContrastSample sample, int most) {
        List<Atom> atoms = new ArrayList<>(equalities(screening, ranked, sample));
        List<Variable> axes = new ArrayList<>();
        List<List<Literal>> literals = new ArrayList<>();
        for (int i = 0, room = most; i < ranked.size() && room > 0; i++) {
            Variable axis = ranked.get(i);
            if (screening.allows(List.of(axis))) {
                axes.add(axis);
                literals.add(literals(axis, sample));
                room -= Math.min(literals.get(axes.size() - 1).size(), SHARE_OF_AN_AXIS);
            }
        }
        int longest = literals.stream().mapToInt(List::size).max().orElse(0);
        for (int place = 0; place < longest && atoms.size() < most; place++) {
            for (int i = 0; i < axes.size() && atoms.size() < most; i++) {
                if (place < literals.get(i).size()) {
                    atoms.add(Atom.of(screening, axes.get(i), literals.get(i).get(place)));
                }
            }
        }
        return atoms;
    }

    /** That two many-valued axes of one kind are equal takes many literals to say, so those equalities that pay are atoms. */
    private static List<Atom> equalities(Screening screening, List<Variable> ranked, ContrastSample sample) {
        List<Variable> axes = ranked.stream()
                .filter(axis -> axis.scale().exact()
                        && axis.scale().size() > 2
                        && !axis.scale().hasMissing())
                .limit(MOST_EQUATED)
                .sorted(Comparator.comparingInt(screening.axes()::indexOf))
                .toList();
        TopScores<List<Variable>> best = new TopScores<>(MOST_EQUALITIES);
        for (int i = 0; i < axes.size(); i++) {
            Variable second = axes.get(i);
            for (Variable first : axes.subList(0, i)) {
                List<Variable> pair = List.of(first, second);
                if (first.scale() == second.scale() && screening.allows(pair)) {
                    double assurance = sample.gain(sample.where(row -> first.codes()[row] == second.codes()[row]))
                            - screening.cost(pair);
                    best.offer(
                            assurance > 0 ? assurance : Double.NEGATIVE_INFINITY,
                            (long) i * axes.size() + axes.indexOf(first),
                            pair);
                }
            }
        }
        return best.items().stream().map(pair -> Atom.equality(screening, pair)).toList();
    }

    /** Best first. A number's most even cut comes second, since a cut that shows nothing alone may show in a parity. */
    static List<Literal> literals(Variable axis, ContrastSample sample) {
        Scale scale = axis.scale();
        if (Atom.twoValued(scale)) {
            return List.of(scale.literals().get(1));
        }
        int[][] tally = new int[2][scale.size() + 1];
        for (int i = 0; i < sample.size(); i++) {
            tally[sample.isYes(i) ? 1 : 0][axis.codes()[sample.row(i)]]++;
        }
        int[][] below = new int[2][scale.size() + 1];
        for (int side = 0; side < 2; side++) {
            for (int code = 0; code < scale.size(); code++) {
                below[side][code + 1] = below[side][code] + tally[side][code];
            }
        }
        record Tried(Literal literal, double gain, int unevenness) {}
        List<Tried> tried = new ArrayList<>();
        int stride = 1 + scale.size() / MOST_THRESHOLDS;
        for (Literal literal : scale.literals()) {
            if (literal.negated() || (scale.numeric() && scale.size() > 2 && !isKeptCut(literal, stride))) {
                continue;
            }
            int[] in = new int[2];
            for (int side = 0; side < 2; side++) {
                in[side] = below[side][literal.last() + 1]
                        - below[side][literal.first()]
                        + (literal.orMissing() ? tally[side][scale.size()] : 0);
            }
            int rows = in[0] + in[1];
            if (rows > 0 && rows < sample.size()) {
                tried.add(new Tried(literal, sample.gain(in[1], in[0]), Math.abs(2 * rows - sample.size())));
            }
        }
        tried.sort(Comparator.comparingDouble(one -> -one.gain()));
        if (scale.numeric() && tried.size() > 2) {
            Tried even = Collections.min(tried.subList(1, tried.size()), Comparator.comparingInt(Tried::unevenness));
            Collections.swap(tried, 1, tried.indexOf(even));
        }
        return tried.stream().map(Tried::literal).toList();
    }

    /** Leaves out the upper side of each cut, which is the lower side negated, and thins the cuts of a fine scale. */
    private static boolean isKeptCut(Literal literal, int stride) {
        return literal.last() < literal.scale().size() - 1 && (literal.last() < 0 || literal.last() % stride == 0);
    }
}
