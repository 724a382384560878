package lamina.expert.verdict;

import java.util.List;
import java.util.stream.Stream;
import lamina.expert.apply.Hint;
import lamina.expert.apply.HintTables;
import lamina.fit.Fit;
import lamina.fit.Prior;
import lamina.fit.Proposal;
import lamina.fit.Study;
import lamina.model.Condition;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.model.Region;
import lamina.model.Term;
import lamina.select.Candidate;

/** Tests the claims that some columns act alike, that they interact, and that some values act as one. */
final class SetTrials {
    private final Counterfactuals model;
    private final Study study;

    SetTrials(Counterfactuals model) {
        this.model = model;
        this.study = model.study();
    }

    /** One table for all against none, and against the same table with utilities of its own for each. */
    HintTrial alike(Hint set) {
        List<Candidate> features = model.features(set::inspired);
        Proposal shared = HintTables.shared(set.terms(), study);
        List<Proposal> each = shared.feature().members().stream()
                .map(member -> new Proposal(shared.feature().withMembers(List.of(member)), shared.prior(), 0, true))
                .toList();
        return Likeness.of(model, set.columns(), List.of(List.of(shared)), each)
                .trial(set, features, model.worth(features));
    }

    /** The group against the other values, and against a utility for each of its values. */
    HintTrial group(Hint group, double worth) {
        List<Term> views = group.terms();
        List<Proposal> each = views.stream()
                .map(view -> (Term.OneOf) view.parts().get(0))
                .map(values -> new Feature(
                        values.values().stream()
                                .map(value -> Region.of(new Condition.Among(0, List.of(value), false)))
                                .toList(),
                        List.of(Member.of(values.of()))))
                .map(table -> new Proposal(table, Prior.independent(table.cells()), 0, true))
                .toList();
        List<Proposal> own = views.stream()
                .filter(view -> study.variables().of(view).varies())
                .map(model::single)
                .toList();
        Feature values = each.get(0)
                .feature()
                .withMembers(each.stream()
                        .map(table -> table.feature().members().get(0))
                        .toList());
        return Likeness.of(
                        model,
                        group.columns(),
                        List.of(own, List.of(HintTables.shared(views, study))),
                        Stream.concat(each.stream(), Stream.of(Proposal.of(values, 0)))
                                .toList())
                .trial(group, model.features(group::inspired), worth);
    }

    /** Only what its columns do together counts, once each has had a table of its own. */
    HintTrial together(Hint set) {
        List<Candidate> features = model.features(set::inspired);
        List<Proposal> singles = Stream.concat(
                        set.terms().stream()
                                .filter(term -> study.variables().of(term).varies())
                                .map(model::single),
                        model
                                .singles(Counterfactuals.columns(features), term -> !(term instanceof Term.Named))
                                .stream())
                .distinct()
                .toList();
        List<Proposal> whole = List.of(HintTables.whole(set.terms(), study));
        Fit rest = model.without(features);
        Fit additive = model.beside(rest, singles);
        double tabled = model.evidence(additive, model.after(additive, whole));
        double formed = features.isEmpty()
                ? 0
                : model.evidence(
                        additive,
                        model.after(
                                additive,
                                features.stream().map(Candidate::proposal).toList()));
        double beyond = Math.max(tabled, formed);
        Fit apart = model.after(study.start(), singles);
        return new HintTrial(
                set,
                features,
                features.isEmpty()
                        ? 0
                        : Math.min(
                                beyond,
                                model.evidence(
                                        Counterfactuals.best(rest, additive), model.helped(model.fit(), singles))),
                Math.max(beyond, model.evidence(apart, model.after(apart, whole))),
                features.isEmpty() && tabled > study.settings().number("evidence-to-believe") ? tabled : 0,
                0,
                0,
                "");
    }
}
