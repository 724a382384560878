package lamina.hfc;

import java.util.List;
import java.util.stream.Stream;
import lamina.logic.Budget;
import lamina.logic.Formula;
import lamina.logic.FormulaTerms;
import lamina.mrp.Relation;
import lamina.select.Described;
import lamina.select.Transient;
import org.jspecify.annotations.Nullable;

/** One layer of HFC's hierarchy for one class: its best formulas, best first. */
public final class Layer implements Described, Transient {
    private final Budget budget;
    private final LayerSearch layers;
    private final List<Formula> features;
    private final @Nullable Layer below;
    private final int patience;

    private Layer(Budget budget, LayerSearch layers, List<Formula> features, @Nullable Layer below, int patience) {
        this.patience = patience;
        this.budget = budget;
        this.layers = layers;
        this.features = features;
        this.below = below;
    }

    /** The literals, and the relations that MRP has named. */
    public static Layer first(Budget budget, List<Relation> relations) {
        LayerSearch layers = new LayerSearch(budget.contrast(), budget.work());
        return new Layer(
                budget,
                layers,
                layers.first(relations.stream().map(Relation::name).toList()),
                null,
                budget.patience());
    }

    /** The same layer, above which each takes so many times the work, and so many in a row may gain nothing. */
    public Layer deepened(double times, double idleLayers) {
        return new Layer(
                budget, new LayerSearch(budget.contrast(), (long) (times * budget.work())), features, below, (int)
                        idleLayers);
    }

    /** How many layers in a row may gain nothing. */
    public int patience() {
        return patience;
    }

    /** Whether its best feature is more than one literal. */
    public boolean compound() {
        return !best().parts().isEmpty();
    }

    /** Whether it has a brief search's work. */
    public boolean brief() {
        return !budget.thorough() && layers.work() == budget.work();
    }

    /** Whether that work has a step for every set of the literals. */
    public boolean covering() {
        return Math.pow(2, budget.contrast().literals()) <= layers.work();
    }

    /** The share of the classes' entropy that its best feature saves, before the cost of naming it. */
    public double explained() {
        return budget.contrast().sample().gain(best().rows())
                / budget.contrast().entropy();
    }

    public Draft specialised() {
        return new Draft(this, layers.specialised(features));
    }

    /** Over this layer and all those below it. */
    public Draft combined() {
        return new Draft(this, layers.combined(all()));
    }

    public Draft covered() {
        return new Draft(this, layers.covered());
    }

    public Draft chosen() {
        return new Draft(this, layers.chosen());
    }

    /** The layer above, from the best of the drafts after repair. */
    public Layer next(List<Draft> drafts) {
        List<Formula> formulas =
                drafts.stream().flatMap(draft -> draft.formulas().stream()).toList();
        return new Layer(
                budget, layers, layers.next(budget.contrast().best(all(), features.size()), formulas), this, patience);
    }

    private List<Formula> all() {
        return below == null
                ? features
                : Stream.concat(features.stream(), below.all().stream()).toList();
    }

    /** The layer, this or a lower one, that first held the best feature. */
    public Layer peak() {
        Layer lower = below == null ? null : below.peak();
        return lower != null && lower.assurance() + 1e-6 >= assurance() ? lower : this;
    }

    public Budget budget() {
        return budget;
    }

    /** From 1. */
    public int number() {
        return below == null ? 1 : below.number() + 1;
    }

    /** How many layers in a row, up to this one, have gained nothing. */
    public int idle() {
        return number() - peak().number();
    }

    /** Whether its best feature puts every sampled row on the right side. */
    public boolean consistent() {
        return budget.contrast().errors(best()) == 0;
    }

    /** Of its best feature, on the sampled rows. */
    public double assurance() {
        return budget.contrast().assurance(best());
    }

    Formula best() {
        return features.get(0);
    }

    @Override
    public String describe() {
        return "layer " + number() + ", whose best feature is: " + FormulaTerms.words(budget.contrast(), best()) + "; "
                + Described.assurance(assurance());
    }
}
