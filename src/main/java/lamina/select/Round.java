package lamina.select;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import lamina.fit.Block;
import lamina.fit.Fit;
import lamina.fit.Proposal;
import lamina.fit.Screening;
import lamina.fit.Study;
import lamina.fit.bins.Variable;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Term;
import lamina.pls0.Superposition;
import lamina.pls0.closure.Closure;
import lamina.pls0.closure.ShapeScreen;
import lamina.pls0.cluster.ConjunctionScreen;
import lamina.pls0.cluster.GroundScreen;
import lamina.pls0.cluster.PairScreen;
import lamina.pls0.overlay.RunScreen;
import org.jspecify.annotations.Nullable;

/** One pass through the phases. It holds the evidence that was unexplained when it opened, and runs the screens on it. */
public final class Round {
    private static final int FEW_VALUES = 4;

    private final int number;
    private final Study study;
    private final Fit fit;
    private final List<Term> layered;
    private @Nullable Screening survey;
    private @Nullable List<Variable> ranked;
    private @Nullable PairScreen pairs;

    public Round(int number, Evaluation evaluation, List<LayerColumn> layered) {
        this.number = number;
        this.study = evaluation.study();
        this.fit = evaluation.fit();
        this.layered = layered.stream().map(LayerColumn::term).toList();
    }

    /** From 1. */
    public int number() {
        return number;
    }

    /** The features as they were fitted when it opened. */
    public Fit fit() {
        return fit;
    }

    /** The code length when it opened. */
    public double codeLength() {
        return fit.codeLength();
    }

    public Screening survey() {
        if (survey == null) {
            survey = new Screening(study, fit, layered);
        }
        return survey;
    }

    /** The axes, those that show most alone first. */
    public List<Variable> ranked() {
        if (ranked == null) {
            ranked = GroundScreen.ranked(survey());
        }
        return ranked;
    }

    /** The axes that show most alone, each not yet split. */
    public List<Superposition> ground() {
        return ranked().stream()
                .map(List::of)
                .filter(survey()::welcomes)
                .limit(2L * seeds())
                .map(axis -> Superposition.unsplit(survey(), axis))
                .toList();
    }

    /** The pairs of axes that show most together, each not yet split. */
    public List<Superposition> pairs() {
        return pairScreen().interacting(2 * seeds());
    }

    public long untriedPairs() {
        return pairScreen().untried();
    }

    public List<Superposition> relations() {
        return pairScreen().related(seeds());
    }

    public List<Superposition> conjunctions() {
        return ConjunctionScreen.strongest(survey(), ranked());
    }

    public List<Superposition> runs() {
        return RunScreen.seeds(survey());
    }

    public List<Closure> shapes() {
        return ShapeScreen.strongest(survey());
    }

    public List<Closure> lines() {
        return ShapeScreen.lines(survey(), 2);
    }

    /** For each kind of at least three columns, all of them under one whole table. */
    public List<Superposition> kinds() {
        return survey().kinds().stream()
                .filter(kind -> kind.size() > 2 && survey().welcomes(kind))
                .map(kind -> Superposition.unsplit(
                        survey(),
                        kind.stream().map(axis -> Member.of(axis.term())).toList(),
                        Math.log(survey().kinds().size())))
                .map(overlaid ->
                        overlaid.whole(overlaid.descriptor().scales().get(0).numeric() ? 12 : 32))
                .toList();
    }

    /** A shrunken table for each primitive that has none. */
    public List<Proposal> weakTables() {
        Set<List<Member>> tabled = tabled();
        return study.weakTables().stream()
                .filter(table -> !tabled.contains(table.feature().members()))
                .toList();
    }

    /** For the primitives that show most, a shrunken table that must pay for itself. */
    public List<Proposal> ownTables() {
        Set<List<Member>> tabled = tabled();
        List<Variable> primitives = survey().variables().primitives();
        return ranked().stream()
                .filter(axis -> axis.scale().size() > FEW_VALUES
                        && primitives.contains(axis)
                        && survey().welcomes(List.of(axis)))
                .limit(2)
                .filter(axis -> !tabled.contains(List.of(Member.of(axis.term()))))
                .map(axis -> study.weakTables()
                        .get(primitives.indexOf(axis))
                        .alone(study.settings().number("feature-cost") + survey().cost(List.of(axis))))
                .toList();
    }

    /** Shrunken tables for the pairs that interact most and have none. */
    public List<Proposal> weakPairs() {
        return pairScreen().weakTables(tabled(), study.settings().count("weak-pairs"));
    }

    /** The subspaces that have a shrunken table, weak or of their own. */
    private Set<List<Member>> tabled() {
        Set<Feature> whole = study.weakTables().stream().map(Proposal::feature).collect(Collectors.toSet());
        return fit.blocks().stream()
                .map(Block::proposal)
                .filter(table -> table.weak() || (table.arity() == 1 && whole.contains(table.feature())))
                .map(table -> table.feature().members())
                .collect(Collectors.toSet());
    }

    private PairScreen pairScreen() {
        if (pairs == null) {
            pairs = new PairScreen(survey(), ranked());
        }
        return pairs;
    }

    private int seeds() {
        return study.settings().count("seeds");
    }
}
