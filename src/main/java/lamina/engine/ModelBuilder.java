package lamina.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.engine.trace.FiringNode;
import lamina.engine.trace.Trace;
import lamina.expert.Knowledge;
import lamina.expert.apply.ExpertKnowledge;
import lamina.expert.apply.Hint;
import lamina.fit.Block;
import lamina.fit.Centring;
import lamina.fit.Fit;
import lamina.fit.FittedUtilities;
import lamina.fit.Proposal;
import lamina.fit.StandardErrors;
import lamina.fit.Study;
import lamina.fit.loss.NumberLoss;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.provenance.Origin;
import lamina.model.provenance.Provenance;
import lamina.model.provenance.RuleRecord;
import lamina.model.provenance.Version;
import lamina.model.wording.Wording;
import lamina.numeric.Mistyped;
import lamina.pls0.Structure;
import lamina.select.Accepted;
import lamina.select.Candidate;
import lamina.select.Evaluation;
import lamina.select.LayerColumn;
import lamina.select.Tentative;
import lamina.select.Unfinished;
import lamina.simplify.Ladder;
import lamina.table.Examples;
import lamina.table.InputException;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/** Turns what a finished session holds into a model. */
final class ModelBuilder {
    private final Session session;
    private final ExpertKnowledge knowledge;
    private final List<Knowledge> hard;

    ModelBuilder(Session session, ExpertKnowledge knowledge) {
        this.session = session;
        this.knowledge = knowledge;
        this.hard = knowledge.hard();
    }

    /** A fold's model is only scored, so it gets no record of the rules. */
    Model model(Examples examples, SearchOptions options, RuleRecorder recorder) {
        Evaluation evaluation = session.facts(Evaluation.class).get(0);
        Fit fit = evaluation.fit();
        double[] shares = FittedUtilities.shares(fit);
        IdentityHashMap<Proposal, Accepted> accepted = new IdentityHashMap<>();
        session.facts(Accepted.class)
                .forEach(fact -> accepted.put(fact.candidate().proposal(), fact));
        List<LayerColumn> layered = session.facts(LayerColumn.class);
        StandardErrors errors = options.whole() == null ? new StandardErrors(fit) : null;
        List<Effect> effects = new ArrayList<>();
        Map<Candidate, String> names = new LinkedHashMap<>();
        for (int b : IntStream.range(0, shares.length)
                .boxed()
                .sorted(Comparator.comparing((Integer b) ->
                                correction(accepted.get(fit.blocks().get(b).proposal())))
                        .thenComparingDouble(b -> -shares[b]))
                .toList()) {
            Block block = fit.blocks().get(b);
            Accepted fact = accepted.get(block.proposal());
            if (fact == null) {
                throw new InputException(
                        "the rules selected a feature without inserting an Accepted fact for it; restore that rule in select.drl");
            }
            names.put(fact.candidate(), "f" + (effects.size() + 1));
            effects.add(new Effect(
                    "f" + (effects.size() + 1),
                    block.proposal().feature(),
                    errors == null
                            ? FittedUtilities.of(block, fit)
                            : errors.added(FittedUtilities.of(block, fit), block),
                    origin(fact, layered),
                    shares[b],
                    session.facts(Tentative.class)
                            .contains(new Tentative(block.proposal().feature()))));
        }
        List<String> classes = examples.target() instanceof TextColumn text ? text.values() : List.of();
        Target target = new Target(
                examples.target().name(),
                classes,
                fit.loss().baseline(),
                null,
                fit.loss() instanceof NumberLoss numbers ? numbers.link() : Target.Link.IDENTITY);

        RuleRecord record = options.whole() == null ? recorder.record(knowledge, evaluation, names) : RuleRecord.EMPTY;
        Study study = evaluation.study();
        Provenance provenance = new Provenance(
                Version.current(),
                "",
                examples.total(),
                settings(options, evaluation),
                null,
                record,
                examples.inputs().names(),
                options.whole() == null ? TrainingInputs.coverage(examples, study) : Map.of(),
                session.facts(Unfinished.class).stream().map(Unfinished::words).toList(),
                mistyped(session),
                null);
        return Centring.of(
                new Model(
                        target,
                        new TrainingInputs(examples, study, knowledge).after(List.of(), Map.of(), effects),
                        FittedUtilities.base(fit),
                        effects,
                        provenance),
                fit,
                study);
    }

    /** The model at each rung of its {@link Ladder}. */
    List<Model> shorter(Model model) {
        Evaluation evaluation = session.facts(Evaluation.class).get(0);
        IdentityHashMap<Feature, Effect> effects = new IdentityHashMap<>();
        model.effects().forEach(effect -> effects.put(effect.feature(), effect));
        Function<Block, Effect> effect =
                block -> Objects.requireNonNull(effects.get(block.proposal().feature()));
        return Ladder.of(
                        evaluation.fit(),
                        block -> effect.apply(block).origin().method().equals(Origin.GIVEN))
                .stream()
                .map(fit -> Centring.of(
                        model.with(
                                FittedUtilities.base(fit),
                                fit.blocks().stream()
                                        .map(block -> effect.apply(block)
                                                .fitted(FittedUtilities.of(block, fit), List.of(), List.of()))
                                        .toList()),
                        fit,
                        evaluation.study()))
                .toList();
    }

    private static Map<String, String> settings(SearchOptions options, Evaluation evaluation) {
        Map<String, String> settings = new TreeMap<>(
                Map.of("method", options.method(), "effort", options.effort(), "seed", Long.toString(options.seed())));
        evaluation
                .study()
                .settings()
                .values()
                .forEach((name, value) -> settings.put(
                        name,
                        value instanceof Number number ? Wording.number(number.doubleValue()) : value.toString()));
        settings.remove("loss");
        if (evaluation.fit().loss() instanceof NumberLoss numbers) {
            settings.put("loss", numbers.errors().name());
        }
        return settings;
    }

    static List<Double> mistyped(Session session) {
        return session.facts(Mistyped.class).stream()
                .flatMap(fact -> fact.values().stream())
                .toList();
    }

    private static boolean correction(@Nullable Accepted fact) {
        return fact != null && fact.candidate().method().equals(Origin.BOOSTING);
    }

    /** The lineage includes that of the lower layers which the feature reads. */
    private Origin origin(Accepted accepted, List<LayerColumn> layered) {
        Trace trace = session.trace();
        Candidate candidate = accepted.candidate();
        FiringNode accepting = trace.maker(accepted);
        Set<Term> read = candidate.feature().members().stream()
                .flatMap(member -> member.axes().stream())
                .collect(Collectors.toSet());
        Stream<FiringNode> beneath =
                layered.stream().filter(column -> read.contains(column.term())).map(trace::maker);
        Structure source = candidate.source();
        return new Origin(
                candidate.level(),
                candidate.method(),
                source == null ? List.of() : source.operators(),
                accepted.assurance(),
                accepting.former(),
                accepting.lineage(Stream.concat(knowledge(candidate), beneath).toList()));
    }

    /** A firing of each of the expert's rules whose knowledge went into a feature. */
    private Stream<FiringNode> knowledge(Candidate feature) {
        Map<Object, FiringNode> steps = new LinkedHashMap<>();
        for (Hint hint : knowledge.hints()) {
            if (hint.inspired(feature)) {
                hint.facts().stream()
                        .map(session.trace()::maker)
                        .forEach(step -> steps.putIfAbsent(
                                List.of(step.rule(), hint.kind(), hint.name()), step.standingFor(hint)));
            }
        }
        hard.stream()
                .filter(fact -> knowledge.shaped(fact, feature))
                .forEach(fact -> steps.put(fact, session.trace().maker(fact)));
        return steps.values().stream();
    }
}
