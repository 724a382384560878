package lamina.engine;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.engine.compile.RuleIndex;
import lamina.engine.trace.FiringNode;
import lamina.engine.trace.Trace;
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
import lamina.model.provenance.Revision;
import lamina.model.provenance.RulePlace;
import lamina.select.Candidate;
import lamina.select.Tentative;
import lamina.table.Examples;
import lamina.update.Additions;
import lamina.update.PriorModel;
import lamina.update.Recalled;
import lamina.update.Scope;
import lamina.update.TrialCandidate;
import lamina.update.UpdateState;
import org.jspecify.annotations.Nullable;

/** Turns what a session holds after an update into a model. */
final class UpdatedModel {
    private final Model model;
    private final Session session;
    private final PriorModel current;
    private final Examples batch;
    private final double newShare;
    private final @Nullable RulePlace reviser;
    private final Map<String, Effect> before = new HashMap<>();

    /** @param reviser the rule that revised the utilities before new features were sought, if one did */
    UpdatedModel(Model model, Session session, PriorModel current, Examples batch, @Nullable RulePlace reviser) {
        this.reviser = reviser;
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
                utilities(name),
                Vectors.list(average(name)),
                old == null ? List.of() : old.defined(),
                old != null && old.correction() ? origin : origin.after(revision(name)),
                old == null || added(name) ? share : old.share() + newShare * (share - old.share()),
                session.facts(Tentative.class).contains(new Tentative(judged))
                        || (added(name) && old != null && old.tentative()));
    }

    /** Their errors shrink as their precisions grow. Those of changed regions are not known. */
    private List<Utility> utilities(String name) {
        Effect old = before.get(name);
        List<Utility> revised = current.utilities(name);
        if (old == null || !old.feature().equals(current.feature(name))) {
            return revised;
        }
        return IntStream.range(0, revised.size())
                .mapToObj(cell -> {
                    Utility was = old.utilities().get(cell);
                    Utility is = revised.get(cell);
                    return was.errors() == null
                            ? is
                            : is.withErrors(IntStream.range(0, is.values().size())
                                    .mapToDouble(k -> was.error(k)
                                            * Math.sqrt(was.precisions().get(k)
                                                    / is.precisions().get(k)))
                                    .toArray());
                })
                .toList();
    }

    private Revision revision(String name) {
        Effect old = before.get(name);
        Feature feature = current.feature(name);
        Trace trace = session.trace();
        Optional<RulePlace> settling =
                trace.author(session.facts(UpdateState.class).get(0)).map(RuleIndex.Entry::place);
        if (old == null || added(name)) {
            return new Revision(batch.total(), true, settling.stream().toList(), 0, 0, feature.cells(), 0);
        }
        Optional<Recalled> recalled = session.facts(Recalled.class).stream()
                .filter(fact -> fact.effect().name().equals(name))
                .findFirst();
        double moved = old.feature().equals(feature)
                ? Arrays.stream(Vectors.plus(
                                Vectors.of(current.utilities(name), Utility::values),
                                -1,
                                Vectors.of(old.utilities(), Utility::values)))
                        .map(Math::abs)
                        .max()
                        .orElse(0)
                : 0;
        return new Revision(
                batch.total(),
                false,
                Stream.of(
                                recalled.flatMap(trace::author).map(RuleIndex.Entry::place),
                                Optional.ofNullable(reviser).or(() -> settling))
                        .flatMap(Optional::stream)
                        .toList(),
                recalled.map(Recalled::support).orElse(0.0),
                old.feature().cells(),
                feature.cells(),
                moved);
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
                origin.level(),
                origin.method(),
                origin.operators(),
                assurance,
                origin.rule(),
                origin.lineage(),
                origin.updates());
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
