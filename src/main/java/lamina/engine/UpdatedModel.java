package lamina.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import lamina.engine.trace.FiringNode;
import lamina.fit.Centring;
import lamina.fit.Study;
import lamina.fit.loss.NumberLoss;
import lamina.fit.sums.Vectors;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.Utility;
import lamina.model.provenance.Origin;
import lamina.select.Candidate;
import lamina.select.Tentative;
import lamina.table.Examples;
import lamina.update.Additions;
import lamina.update.PriorModel;
import lamina.update.Recalled;
import lamina.update.Scope;
import lamina.update.TrialCandidate;
import lamina.update.UpdateState;

/** Turns what a session holds after an update into a model. */
final class UpdatedModel {
    private final Model model;
    private final Session session;
    private final PriorModel current;
    private final Examples batch;
    private final double newShare;
    private final Map<String, Effect> before = new HashMap<>();

    UpdatedModel(Model model, Session session, PriorModel current, Examples batch) {
        this.model = model;
        this.session = session;
        this.current = current;
        this.batch = batch;
        newShare = batch.total() / (double) (batch.total() + model.provenance().rows());
        model.effects().forEach(effect -> before.put(effect.name(), effect));
        session.facts(Additions.class).forEach(additions -> additions
                .model()
                .effects()
                .forEach(effect -> before.put(UpdateState.ADDED + effect.name(), effect)));
    }

    /** @param fixed whether the effects keep their order and names */
    Model in(Search search, Study study, boolean fixed) {
        double credits = current.names().stream().mapToDouble(current::credit).sum() + Double.MIN_NORMAL;
        List<Effect> effects = current.names().stream()
                .map(name -> effect(name, current.credit(name) / credits))
                .toList();
        Target target = model.target();
        if (target.link() == Target.Link.NOT_NEGATIVE && study.loss() instanceof NumberLoss numbers) {
            target = new Target(target.name(), target.classes(), target.baseline(), null, numbers.link());
        }
        List<Double> earlier = target.baseline();
        List<Double> baseline = IntStream.range(0, target.baseline().size())
                .mapToObj(k -> (1 - newShare) * earlier.get(k)
                        + newShare * study.loss().baseline().get(k))
                .toList();
        Model next = new Successor(model, search, study, batch)
                .with(
                        target.withBaseline(baseline),
                        current.base(),
                        effects,
                        !fixed,
                        model.provenance().rows() + batch.total());
        return Centring.of(
                next,
                effect -> Vectors.of(effect.average()),
                effect -> model.effects().stream().anyMatch(old -> old.feature().equals(effect.feature())),
                study);
    }

    private Effect effect(String name, double share) {
        Effect old = before.get(name);
        Origin origin = origin(name);
        Feature feature = current.feature(name);
        Feature judged = old == null ? feature : old.feature();
        return new Effect(
                name,
                feature,
                current.utilities(name),
                Vectors.list(average(name)),
                old == null ? List.of() : old.defined(),
                origin,
                old == null || added(name) ? share : old.share() + newShare * (share - old.share()),
                session.facts(Tentative.class).contains(new Tentative(judged))
                        || (added(name) && old != null && old.tentative()));
    }

    private static boolean added(String name) {
        return name.startsWith(UpdateState.ADDED);
    }

    private Origin origin(String name) {
        Effect old = before.get(name);
        if (old == null) {
            TrialCandidate trial = session.facts(TrialCandidate.class).stream()
                    .filter(fact -> fact.candidate().feature().equals(current.feature(name)))
                    .findFirst()
                    .orElseThrow();
            Candidate candidate = trial.candidate();
            FiringNode applying = session.trace().maker(trial);
            return new Origin(
                    candidate.level(),
                    candidate.method(),
                    Objects.requireNonNull(candidate.source()).operators(),
                    0,
                    applying.former(),
                    applying.lineage(List.of()));
        }
        Origin origin = old.origin();
        double assurance = session.facts(Recalled.class).stream()
                .filter(fact -> fact.effect().name().equals(name))
                .mapToDouble(Recalled::assurance)
                .findFirst()
                .orElse(origin.assurance());
        if (name.equals(UpdateState.ADDED + Scope.LEVEL)) {
            FiringNode confining =
                    session.trace().maker(session.facts(Additions.class).get(0));
            return new Origin(
                    origin.level(),
                    origin.method(),
                    List.of(),
                    assurance,
                    confining.rule(),
                    confining.lineage(List.of()));
        }
        return new Origin(
                origin.level(), origin.method(), origin.operators(), assurance, origin.rule(), origin.lineage());
    }

    /** Over all rows so far. Where a region's count in the earlier rows was not kept, the new rows stand in for them. */
    private double[] average(String name) {
        List<Utility> utilities = current.utilities(name);
        double[] counts = current.meanCounts(name);
        double[] onNew = Centring.sum(utilities, counts);
        Effect old = before.get(name);
        if (old == null || added(name)) {
            return Vectors.times(
                    session.facts(Additions.class).stream().anyMatch(Additions::confined) ? newShare : 1, onNew);
        } else if (!old.feature().equals(current.feature(name))) {
            return onNew;
        }
        double[] earlier = old.feature().members().size() > 1
                ? counts
                : old.utilities().stream()
                        .mapToDouble(utility ->
                                utility.rows() / (double) model.base().rows())
                        .toArray();
        double[] onEarlier = Centring.sum(utilities, earlier);
        // A model of format 1 kept neither its columns nor its averages.
        if (!model.provenance().columns().isEmpty()) {
            onEarlier = Vectors.plus(
                    Vectors.plus(onEarlier, -1, Centring.sum(old.utilities(), earlier)), 1, Vectors.of(old.average()));
        }
        return Vectors.plus(Vectors.times(1 - newShare, onEarlier), newShare, onNew);
    }
}
