package lamina.mrp;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import lamina.logic.Budget;
import lamina.logic.FormulaTerms;
import lamina.select.Described;
import lamina.select.Transient;

/** The best projections onto blocks that MRP has found for one class, after some steps. A block is a set of literals taken as one. */
public final class Join implements Described, Transient {
    private static final int NAMED = 6;

    private final Budget budget;
    private final BlockSearch joins;
    private final List<Blocks> beam;
    private final int step;
    private final int idle;
    private final boolean solved;

    private Join(Budget budget, BlockSearch joins, List<Blocks> beam, int step, int idle, boolean solved) {
        this.budget = budget;
        this.joins = joins;
        this.beam = beam;
        this.step = step;
        this.idle = idle;
        this.solved = solved;
    }

    /** The best parities and counts, over all literals and over the axes that a projection has kept. */
    public static Join of(Projection projection) {
        Budget budget = projection.budget();
        BlockSearch joins = new BlockSearch(budget.contrast(), budget.work());
        return new Join(budget, joins, joins.first(projection.subspace().axes()), 1, 0, false);
    }

    /** With one more block joined to each of the best. */
    public Join next() {
        List<Blocks> next = joins.next(beam);
        return new Join(budget, joins, next, step + 1, gains(next) ? 0 : idle + 1, solved && !gains(next));
    }

    /** With the linear dependencies of each side's rows, as far as this much work finds them. */
    public Join withDependencies(double work) {
        List<Blocks> next = joins.solved(beam, budget.scaled(work));
        if (budget.thorough()) {
            next = joins.withRemainders(next);
        }
        return new Join(budget, joins, next, step + 1, gains(next) ? 0 : idle, true);
    }

    private boolean gains(List<Blocks> next) {
        return !next.isEmpty() && next.get(0).assurance() > assurance() + 0.5;
    }

    /** The best projections, each under the formula that states it best; the best of those first. */
    public List<Relation> named() {
        return beam.stream()
                .limit(NAMED)
                .map(blocks -> new Relation(budget, blocks, BlockFormula.of(budget.contrast(), blocks)))
                .sorted(Comparator.comparingDouble(relation -> -relation.assurance()))
                .toList();
    }

    public Budget budget() {
        return budget;
    }

    /** From 1. */
    public int step() {
        return step;
    }

    /** How many steps in a row have gained nothing. */
    public int idle() {
        return idle;
    }

    /** Whether dependencies have been solved for since a join last gained. */
    public boolean solved() {
        return solved;
    }

    /** Whether the best projection keeps the classes wholly apart. */
    public boolean consistent() {
        return !beam.isEmpty() && beam.get(0).pure();
    }

    public double assurance() {
        return beam.isEmpty() ? Double.NEGATIVE_INFINITY : beam.get(0).assurance();
    }

    /** The share of the classes' entropy that the best projection saves. */
    public double explained() {
        return assurance() / budget.contrast().entropy();
    }

    @Override
    public String describe() {
        return "projection onto blocks: "
                + beam.stream()
                        .limit(1)
                        .flatMap(best -> best.blocks().stream())
                        .map(block -> FormulaTerms.words(budget.contrast(), block))
                        .collect(Collectors.joining("; "))
                + "; " + Described.assurance(assurance());
    }
}
