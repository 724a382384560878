package lamina.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.assurance.Memory;
import lamina.assurance.Study;
import lamina.engine.compile.RuleFile;
import lamina.engine.trace.FiringNode;
import lamina.knowledge.Additions;
import lamina.knowledge.Candidate;
import lamina.knowledge.Recalled;
import lamina.knowledge.Recollection;
import lamina.knowledge.Tentative;
import lamina.knowledge.TrialCandidate;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.Origin;
import lamina.model.RuleRecord;
import lamina.model.Target;
import lamina.model.Version;
import lamina.table.Examples;
import lamina.table.InputException;
import lamina.table.Names;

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
        Study study = search.study();
        Memory recalled = Memory.of(model, study);
        session.insert(new Recollection(model, examples, recalled, recalled, fixed, List.of()));
        List.of("recall", "weigh", "cluster", "revise").forEach(session::fire);
        Model further = model;
        if (!fixed) {
            further = search.run(memory(session).unexplained());
            session.fire("try");
            session.insert(new Additions(further));
        }
        session.fire("settle");

        Memory memory = memory(session);
        Map<String, Effect> before = new HashMap<>();
        model.effects().forEach(effect -> before.put(effect.name(), effect));
        further.effects().forEach(effect -> before.put(Recollection.ADDED + effect.name(), effect));
        Map<String, Double> assurances = new HashMap<>();
        session.facts(Recalled.class)
                .forEach(fact -> assurances.put(fact.effect().name(), fact.assurance()));
        List<Tentative> tentative = session.facts(Tentative.class);
        double newShare =
                examples.rows() / (double) (examples.rows() + model.provenance().rows());
        double credits = memory.names().stream().mapToDouble(memory::credit).sum() + Double.MIN_NORMAL;
        List<Effect> effects = new ArrayList<>();
        for (String name : memory.names()) {
            Effect old = Objects.requireNonNullElseGet(before.get(name), () -> onTrial(session, memory.feature(name)));
            Origin origin = old.origin();
            double share = memory.credit(name) / credits;
            effects.add(new Effect(
                    name,
                    memory.feature(name),
                    memory.utilities(name),
                    new Origin(
                            origin.level(),
                            origin.method(),
                            origin.operators(),
                            assurances.getOrDefault(name, origin.assurance()),
                            origin.rule(),
                            origin.lineage()),
                    name.startsWith(Recollection.ADDED) ? share : old.share() + newShare * (share - old.share()),
                    tentative.contains(new Tentative(old.feature()))));
        }
        Target target = model.target();
        List<Double> baseline = IntStream.range(0, target.baseline().size())
                .mapToObj(k -> (1 - newShare) * target.baseline().get(k)
                        + newShare * study.loss().baseline().get(k))
                .toList();
        return new Successor(model, search.rules().index(), study, examples)
                .with(
                        new Target(target.name(), target.classes(), baseline, target.threshold()),
                        memory.base(),
                        effects,
                        !fixed,
                        model.provenance().rows() + examples.rows());
    }

    private static Effect onTrial(Session session, Feature table) {
        TrialCandidate applicant = session.facts(TrialCandidate.class).stream()
                .filter(fact -> fact.candidate().feature().equals(table))
                .findFirst()
                .orElseThrow();
        Candidate candidate = applicant.candidate();
        FiringNode applying = session.trace().maker(applicant);
        Origin origin = new Origin(
                candidate.level(),
                candidate.method(),
                Objects.requireNonNull(candidate.source()).operators(),
                0,
                applying.former(),
                applying.lineage(List.of()));
        return new Effect("", table, List.of(), origin, 0, true);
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

    /** Refuses the built-in rules for a model that an edited copy of them made. Those of another version may differ. */
    public static void checkBuiltIn(Model model) {
        List<RuleRecord.File> builtIn =
                RuleFile.builtIn().stream().map(RuleFile::record).toList();
        List<RuleRecord.File> used = model.provenance().rules().files().stream()
                .filter(file -> !file.expert())
                .toList();
        boolean comparable = model.provenance().version().equals(Version.current());
        if (comparable && !used.isEmpty() && !hashes(used).equals(hashes(builtIn))) {
            throw new InputException("the model was learned with an edited copy of the built-in rules, such as "
                    + Names.quote(used.get(0).path()) + ". Give that folder again with --rulebase.");
        }
    }

    private static Set<String> hashes(List<RuleRecord.File> files) {
        return files.stream().map(RuleRecord.File::hash).collect(Collectors.toSet());
    }

    private static Memory memory(Session session) {
        return session.facts(Recollection.class).stream()
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "the rules deleted the Recollection without inserting the next; restore update.drl"))
                .memory();
    }
}
