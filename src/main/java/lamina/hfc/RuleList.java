package lamina.hfc;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import lamina.fit.Proposal;
import lamina.fit.bins.Variable;
import lamina.hfc.RuleSearch.Rule;
import lamina.logic.Budget;
import lamina.logic.Contrast;
import lamina.logic.Formula;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.select.Described;
import lamina.select.Transient;
import lamina.table.Names;

/** A decision list for one class: rules in order, of which the first that holds decides. Each is an exception to those after it. */
public final class RuleList implements Described, Transient {
    private final Budget budget;
    private final RuleSearch search;
    private final List<Rule> rules;
    private final int step;
    private final double gain;

    private RuleList(Budget budget, RuleSearch search, List<Rule> rules, int step, double gain) {
        this.budget = budget;
        this.search = search;
        this.rules = rules;
        this.step = step;
        this.gain = gain;
    }

    /** With its first rule. */
    public static RuleList first(Budget budget) {
        return new RuleList(budget, new RuleSearch(budget.contrast()), List.of(), 0, 0).longer();
    }

    /** A step longer, and from now on charged only this share of what naming its rules costs. */
    public RuleList charged(double share) {
        return new RuleList(budget, search.charging(share), rules, step, 0).longer();
    }

    /** The share of what naming its rules costs that it is charged. */
    public double charge() {
        return search.charged();
    }

    /** With one more rule or exception, and with its rules dropped, moved or shortened where that gains. */
    public RuleList longer() {
        List<Rule> next = search.longer(rules);
        double more = search.worth(next) - search.worth(rules);
        return new RuleList(budget, search, more > 0 ? next : rules, step + 1, more);
    }

    public Budget budget() {
        return budget;
    }

    /** From 1. */
    public int step() {
        return step;
    }

    /** How many rules it has. */
    public int size() {
        return rules.size();
    }

    /** What its last step gained, after the charge. */
    public double gain() {
        return gain;
    }

    /** On the sampled rows, after the whole cost of naming it. */
    public double assurance() {
        return search.worth(rules, 1);
    }

    /** The share of the classes' entropy that it saves, before the cost of naming it. */
    public double explained() {
        return search.worth(rules, 0) / budget.contrast().entropy();
    }

    /** How far it leads the top of a hierarchy that is charged as it is, in nats. */
    public double lead(Hierarchy hierarchy) {
        return search.worth(rules) - search.worth(hierarchy.top().best());
    }

    /** One feature, with a region for each rule; nothing if the expert's knowledge does not welcome it. */
    public List<Proposal> proposal() {
        Contrast contrast = budget.contrast();
        List<Variable> axes = new ArrayList<>(contrast.axes(Formula.atoms(
                rules.stream().flatMap(rule -> rule.atoms().stream()).toList())));
        axes.sort(Comparator.comparingInt(contrast.screening()::position));
        List<Region> regions = new ArrayList<>();
        double cost = contrast.screening().settings().number("feature-cost");
        for (Rule rule : rules) {
            Region region = Region.of();
            for (Formula atom : rule.atoms()) {
                region = region.and(
                        atom.literal().orElseThrow().on(axes.indexOf(atom.atom().axis())));
            }
            regions.add(region);
            cost += search.charged() * rule.cost();
        }
        Member member = new Member(axes.stream().map(Variable::term).toList(), 1);
        return contrast.screening().welcomes(axes)
                ? List.of(Proposal.of(new Feature(regions, List.of(member)), cost))
                : List.of();
    }

    @Override
    public String describe() {
        return "list of " + Names.count(rules.size(), "rule") + "; " + Described.assurance(assurance());
    }
}
