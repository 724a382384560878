package lamina.engine;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import lamina.engine.compile.BuiltInRules;
import lamina.engine.compile.Phases;
import lamina.engine.compile.RuleFile;
import lamina.engine.compile.RuleIndex;
import lamina.expert.Knowledge;
import lamina.fit.Study;
import lamina.fit.loss.Errors;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Vectors;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.provenance.RulePlace;
import lamina.model.provenance.RuleRecord;
import lamina.model.provenance.Version;
import lamina.table.Examples;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.update.Additions;
import lamina.update.PriorModel;
import lamina.update.UpdateState;

/** Drives a session through the phases that take a model on to new rows. rules/update.drl decides what changes. */
public final class Update {
    private Update() {}

    /**
     * The model after the search's rows, whose classes must be the model's.
     *
     * @param fixed whether only numbers may change
     */
    public static Model of(Model model, Search search, Examples examples, boolean fixed) {
        Session session = search.session();
        search.recall(model);
        Study study = underLossOf(model, search.study());
        PriorModel recalled = PriorModel.of(model, study);
        session.insert(new UpdateState(model, examples, recalled, recalled, fixed, List.of()));
        List.of(Phases.TARGET, "recall", "weigh", "cluster", "revise").forEach(session::fire);
        RulePlace reviser = session.facts(UpdateState.class).stream()
                .filter(state -> state.steps().contains("revised"))
                .flatMap(state -> session.trace().author(state).stream())
                .map(RuleIndex.Entry::place)
                .findFirst()
                .orElse(null);
        if (!fixed) {
            session.insert(new Additions(search.run(current(session).unexplained()), false));
            session.fire("try");
        }
        session.fire("settle");
        return new UpdatedModel(model, session, current(session), examples, reviser)
                .in(search, current(session).study(), fixed);
    }

    /** A model keeps the loss that it was learned under. */
    static Study underLossOf(Model model, Study study) {
        if (!(study.loss() instanceof NumberLoss numbers)) {
            return study;
        }
        String name = model.provenance().settings().getOrDefault("loss", "squared");
        if (Arrays.stream(numbers.targets()).anyMatch(target -> target < 0)
                && model.target().link() == Target.Link.LOG) {
            throw new InputException(
                    "the model was learned on targets that are never negative, and the new rows have a negative "
                            + Names.quote(model.target().name()) + ". Correct it, or learn anew from all rows.");
        }
        double[] residuals =
                Vectors.plus(numbers.targets(), -1, PriorModel.of(model, study).scores());
        return study.under(
                numbers.under(Errors.named(name, numbers.targets(), Vectors.times(1 / numbers.unit(), residuals))));
    }

    /** Hard knowledge shaped the features that are there, so it can be neither dropped nor added now. */
    public static void checkRules(Model model, List<RuleFile> files) {
        List<RuleRecord.File> given = files.stream().map(RuleFile::record).toList();
        List<RuleRecord.File> used = model.provenance().rules().files();
        for (RuleRecord.File file : used) {
            if (file.expert() && given.stream().noneMatch(other -> other.hash().equals(file.hash()))) {
                throw new InputException(
                        "the model was learned with the rules in " + Names.quote(file.path())
                                + ". Give that file again, unchanged, with --rules or --domain; to change the rules, learn anew.");
            }
        }
        for (RuleRecord.File file : given) {
            if (file.expert() && used.stream().noneMatch(other -> other.hash().equals(file.hash()))) {
                throw new InputException(
                        file.path()
                                + ": the model was learned without these rules, so its features may break them. Leave the file out, or learn anew with it.");
            }
        }
    }

    /** A rule that matches columns by their type or values might pass over one that a later file spells otherwise. */
    public static void checkHardKnowledge(Model model, Search search) {
        Set<String> inForce =
                search.knowledge().hard().stream().map(Knowledge::describe).collect(Collectors.toSet());
        for (String fact : model.provenance().rules().hardKnowledge()) {
            if (!inForce.contains(fact) && !fact.matches("and \\d+ more facts")) {
                throw new InputException(
                        "the model holds that " + fact
                                + ", but the rules do not say so of the new rows. Give the column the name, type and values that it had in training, or learn anew.");
            }
        }
    }

    /** Refuses the built-in rules for a model that an edited copy of them made. Those of another version may differ. */
    public static void checkBuiltIn(Model model) {
        List<RuleRecord.File> builtIn =
                BuiltInRules.FILES.stream().map(RuleFile::record).toList();
        List<RuleRecord.File> used = model.provenance().rules().files().stream()
                .filter(file -> !file.expert())
                .toList();
        boolean comparable = model.provenance().rules().complete()
                && model.provenance().version().equals(Version.current());
        if (comparable && !used.isEmpty() && !hashes(used).equals(hashes(builtIn))) {
            throw new InputException("the model was learned with an edited copy of the built-in rules, such as "
                    + Names.quote(used.get(0).path()) + ". Give that folder again with --rulebase.");
        }
    }

    private static Set<String> hashes(List<RuleRecord.File> files) {
        return files.stream().map(RuleRecord.File::hash).collect(Collectors.toSet());
    }

    private static PriorModel current(Session session) {
        return session.facts(UpdateState.class).stream()
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "the rules deleted the Recollection without inserting the next; restore update.drl"))
                .current();
    }
}
