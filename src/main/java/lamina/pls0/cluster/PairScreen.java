package lamina.pls0.cluster;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import lamina.fit.Proposal;
import lamina.fit.Screening;
import lamina.fit.WholeTables;
import lamina.fit.bins.CoarseBinning;
import lamina.fit.bins.Grid;
import lamina.fit.bins.Scale;
import lamina.fit.bins.Variable;
import lamina.fit.sums.Evidence;
import lamina.fit.sums.SingleDesign;
import lamina.fit.sums.Workers;
import lamina.model.Condition;
import lamina.model.Member;
import lamina.model.Region;
import lamina.pls0.Superposition;
import lamina.pls0.UtilityDescriptor;
import lamina.select.Round;
import lamina.select.Transient;
import org.jspecify.annotations.Nullable;

/** Scores pairs of axes by what they show together beyond what each shows alone, and by relations between them. */
public final class PairScreen implements Transient {
    private static final int NUMBER_LEVELS = 5;
    private static final int TEXT_LEVELS = 12;
    private static final int TABLE_LEVELS = 8;
    private static final int MOST_EXACT_LEVELS = 24;
    private static final int ROWS_A_CELL = 12;

    /** An axis in a few levels. */
    private record Coarse(Variable variable, int levels, short[] levelOfRow, double alone) {}

    private record Pair(
            Variable left,
            Variable right,
            double interaction,
            @Nullable Condition relation,
            double relationGain) {}

    private final Screening screening;
    private final List<Pair> pairs;
    private final long untried;

    /** Tries all pairs, or as many as the budget allows, those of the first axes first. */
    public PairScreen(Screening screening, List<Variable> ranked) {
        this.screening = screening;
        List<Coarse> axes = Workers.map(ranked, this::coarse);
        double affordable =
                screening.settings().number("screening-work") / ((screening.rows() + 200.0) * screening.outputs());
        List<Integer> lefts = new ArrayList<>();
        for (int left = 0; left < axes.size() && affordable > 0; affordable -= axes.size() - left, left++) {
            lefts.add(left);
        }
        long rest = (long) axes.size() - lefts.size();
        untried = rest * (rest - 1) / 2;
        pairs = Workers.map(lefts, left -> pairs(axes.get(left), axes.subList(left + 1, axes.size()))).stream()
                .flatMap(List::stream)
                .toList();
    }

    /** How many pairs the budget did not reach. */
    public long untried() {
        return untried;
    }

    /** The pairs that interact most, not yet split. */
    public List<Superposition> interacting(double count) {
        return pairs.stream()
                .sorted(Comparator.comparing(pair -> -pair.interaction))
                .limit((long) count)
                .map(pair -> Superposition.unsplit(screening, inFileOrder(pair.left, pair.right)))
                .toList();
    }

    /** Shrunken tables for the pairs that interact most, among those that have none. Each pays for being singled out. */
    public List<Proposal> weakTables(Round round, double count) {
        Set<List<Member>> tabled = PrimitiveTables.tabled(round);
        double cost = Math.max(0, Math.log(pairs.size() / count));
        return pairs.stream()
                .sorted(Comparator.comparing(pair -> -pair.interaction))
                .map(pair -> List.of(Superposition.member(inFileOrder(pair.left, pair.right))))
                .filter(members -> !tabled.contains(members))
                .limit((long) count)
                .map(members -> WholeTables.of(members, screening.variables(), levels(members.get(0)), cost, true))
                .toList();
    }

    /** Every hour of every weekday can differ from its neighbours, so few exact numbers get a level each where the rows allow. */
    private int levels(Member pair) {
        List<Scale> scales = screening.axes(pair).stream().map(Variable::scale).toList();
        int finest = scales.stream()
                .filter(scale -> scale.numeric() && scale.exact() && scale.size() <= MOST_EXACT_LEVELS)
                .mapToInt(Scale::size)
                .max()
                .orElse(0);
        long cells = scales.stream()
                .mapToLong(scale -> Math.min(scale.size(), finest))
                .reduce(1, (a, b) -> a * b);
        return cells * ROWS_A_CELL <= screening.rows() ? Math.max(finest, TABLE_LEVELS) : TABLE_LEVELS;
    }

    /** The pairs of many-valued axes whose relation shows most, with that relation as a suggested split. */
    public List<Superposition> related(double count) {
        return pairs.stream()
                .filter(pair -> pair.relation != null)
                .sorted(Comparator.comparing(pair -> -pair.relationGain))
                .limit((long) count)
                .map(pair -> {
                    Condition relation = Objects.requireNonNull(pair.relation);
                    List<Variable> axes = inFileOrder(pair.left, pair.right);
                    UtilityDescriptor descriptor = new UtilityDescriptor(
                            List.of(pair.left.scale(), pair.right.scale()),
                            List.of(Region.of(relation)),
                            Boxes.cost(relation));
                    return Superposition.of(
                                    screening, List.of(Superposition.member(axes)), screening.cost(axes), descriptor)
                            .suggestion();
                })
                .toList();
    }

    private List<Variable> inFileOrder(Variable one, Variable other) {
        return screening.position(one) < screening.position(other) ? List.of(one, other) : List.of(other, one);
    }

    private Coarse coarse(Variable variable) {
        CoarseBinning binning =
                CoarseBinning.of(variable.scale(), variable.scale().numeric() ? NUMBER_LEVELS : TEXT_LEVELS);
        short[] levels = new Grid(List.of(binning)).locate(List.of(variable));
        return new Coarse(variable, binning.levels(), levels, Math.max(0, tableGain(levels, binning.levels())));
    }

    private List<Pair> pairs(Coarse left, List<Coarse> rights) {
        List<Pair> found = new ArrayList<>();
        short[] cells = new short[screening.rows()];
        for (Coarse right : rights) {
            if (!screening.welcomes(List.of(left.variable, right.variable))) {
                continue;
            }
            SingleDesign.cross(left.levelOfRow, right.levelOfRow, right.levels, cells);
            double interaction = tableGain(cells, left.levels * right.levels)
                    - left.alone
                    - right.alone
                    - screening.cost(List.of(left.variable, right.variable));
            Scale scale = left.variable.scale();
            found.add(
                    scale == right.variable.scale() && scale.size() > left.levels
                            ? related(
                                    inFileOrder(left.variable, right.variable),
                                    interaction,
                                    Math.max(left.alone, right.alone),
                                    cells)
                            : new Pair(left.variable, right.variable, interaction, null, 0));
        }
        return found;
    }

    /** Judges relations on the difference of the two codes, which is exact where the values are evenly spaced. */
    private Pair related(List<Variable> axes, double interaction, double alone, short[] cells) {
        Scale scale = axes.get(0).scale();
        int size = scale.size();
        short[] left = axes.get(0).codes();
        short[] right = axes.get(1).codes();
        for (int row = 0; row < cells.length; row++) {
            cells[row] = (short) (left[row] == size || right[row] == size ? 0 : size + left[row] - right[row]);
        }
        int width = screening.width();
        double[] sums = new double[2 * size * width];
        screening.tally(cells, sums);
        Condition best = null;
        double most = Double.NEGATIVE_INFINITY;
        for (Condition relation : Boxes.relations(scale, 0, 1)) {
            double[] part = new double[width];
            @Nullable Object[] point = {0.0, (double) size};
            for (int cell = 1; cell < 2 * size; cell++) {
                point[0] = (double) cell;
                for (int i = relation.holds(point) ? 0 : width; i < width; i++) {
                    part[i] += sums[cell * width + i];
                }
            }
            double assurance =
                    screening.gain(part, screening.totals(), Double.NEGATIVE_INFINITY) - Boxes.cost(relation);
            if (assurance > most) {
                most = assurance;
                best = relation;
            }
        }
        return new Pair(axes.get(0), axes.get(1), interaction, best, most - alone);
    }

    /** The log marginal likelihood of a utility for each cell. */
    private double tableGain(short[] cellOfRow, int cells) {
        int outputs = screening.outputs();
        double[] sums = new double[cells * screening.width()];
        screening.tally(cellOfRow, sums);
        double best = Double.NEGATIVE_INFINITY;
        for (double ridge : screening.ridges()) {
            double fit = 0;
            double logVolume = 0;
            double volume = 1;
            for (int at = 0; at < sums.length; at += 2 * outputs) {
                for (int k = at; k < at + outputs; k++) {
                    fit += sums[k] * sums[k] / (sums[k + outputs] + 2 * ridge);
                    volume *= 1 + sums[k + outputs] / (2 * ridge);
                    if (volume > 1e200) {
                        logVolume += Math.log(volume);
                        volume = 1;
                    }
                }
            }
            best = Math.max(best, (fit - Evidence.freeShare(outputs) * (logVolume + Math.log(volume))) / 2);
        }
        return best;
    }
}
