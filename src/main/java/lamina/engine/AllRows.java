package lamina.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.batch.BatchFeature;
import lamina.batch.BatchFit;
import lamina.batch.BatchOutcome;
import lamina.batch.BatchStudy;
import lamina.batch.TextTable;
import lamina.batch.Weighing;
import lamina.batch.rows.Batches;
import lamina.batch.rows.Census;
import lamina.batch.rows.ColumnCensus;
import lamina.batch.rows.RowBatch;
import lamina.engine.compile.Phases;
import lamina.engine.trace.FiringNode;
import lamina.fit.Centring;
import lamina.fit.sums.Vectors;
import lamina.model.Effect;
import lamina.model.Feature;
import lamina.model.InputColumn;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.Term;
import lamina.model.Utility;
import lamina.model.provenance.Firing;
import lamina.model.provenance.Judgement;
import lamina.model.provenance.Origin;
import lamina.model.provenance.Provenance;
import lamina.model.provenance.RuleRecord;
import lamina.select.Evaluation;
import lamina.select.Tentative;
import lamina.select.Unfinished;
import lamina.simplify.Dropped;
import lamina.table.Column;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.TextColumn;

/** Drives a finished search's session through the phases that take its model to all rows. rules/batches.drl decides what changes. */
public final class AllRows {
    private final Model sampled;
    private final Search search;
    private final Session session;
    private final Evaluation evaluation;
    private final Census census;

    /** For the model that the search's {@code run} gave. */
    public AllRows(Model sampled, Search search, Census census) {
        this.sampled = sampled;
        this.search = search;
        this.session = search.session();
        this.evaluation = session.facts(Evaluation.class).get(0);
        this.census = census;
    }

    public Model fittedTo(Batches<RowBatch> table) {
        List<String> open = evaluation.study().variables().primitives().stream()
                .filter(primitive -> primitive.term() instanceof Term.Input
                        && !primitive.scale().numeric())
                .map(primitive -> ((Term.Input) primitive.term()).column())
                .toList();
        List<InputColumn> inputs = inputs(open);
        List<InputColumn> texts =
                inputs.stream().filter(input -> open.contains(input.name())).toList();
        Model widened = new Model(sampled.target(), inputs, sampled.base(), sampled.effects(), sampled.provenance());
        int dropped = session.facts(Dropped.class).size();
        try (BatchStudy study = BatchStudy.of(widened, evaluation, texts, census, table)) {
            session.insert(BatchFit.start(study));
            Phases.SINGLING_OUT.forEach(session::fireBuiltIn);
            Phases.TABULATING.forEach(session::fire);
            Phases.CONFIRMING.forEach(session::fireBuiltIn);
            for (int before = Integer.MAX_VALUE; waiting() > 0 && waiting() < before; ) {
                before = waiting();
                Phases.RECORRECTING.forEach(session::fireBuiltIn);
            }
            BatchFit fit = session.facts(BatchFit.class).stream()
                    .filter(BatchFit::fitted)
                    .findFirst()
                    .orElseThrow(
                            () -> new InputException(
                                    "the rules did not fit the features to all rows. Restore batches.drl; `lamina rules --copy DIR` writes it."));
            return model(
                    fit.outcome(),
                    session.facts(Dropped.class).stream().skip(dropped).toList());
        }
    }

    private int waiting() {
        return session.facts(BatchFit.class).stream()
                .mapToInt(BatchFit::waiting)
                .sum();
    }

    /** The sample's inputs and these columns of texts, each knowing what all rows hold. */
    private List<InputColumn> inputs(List<String> texts) {
        Map<String, InputColumn> known =
                sampled.inputs().stream().collect(Collectors.toMap(InputColumn::name, input -> input));
        List<InputColumn> inputs = new ArrayList<>();
        for (Column column : evaluation.study().examples().inputs().columns()) {
            String name = column.name();
            if (known.containsKey(name) || texts.contains(name)) {
                InputColumn input = known.getOrDefault(name, InputColumn.of(column, List.of(), null));
                if (column instanceof TextColumn text) {
                    ColumnCensus all = census.column(name);
                    input = input.having(column, search.knowledge().texts(name, census::named))
                            .having(column, text.values());
                    input = all.countless()
                                    || census.named(name).size() < all.rows().size()
                            ? input.having(column, List.of(TextColumn.POOL))
                            : input;
                }
                inputs.add(census.column(name).missing() > 0 ? input.withBlanks() : input);
            }
        }
        return new TrainingInputs(evaluation.study().examples(), evaluation.study(), search.knowledge()).bound(inputs);
    }

    /** The sample's features keep their names, since its verdicts speak of them. */
    private Model model(BatchOutcome outcome, List<Dropped> dropped) {
        List<Effect> effects = new ArrayList<>();
        IdentityHashMap<Feature, double[]> counts = new IdentityHashMap<>();
        int named = sampled.effects().size();
        for (BatchFeature feature : outcome.features()) {
            boolean added = feature.texts() != null;
            Effect was = added ? null : sampled.effects().get(feature.coded());
            Optional<Weighing> weighing = session.facts(Weighing.class).stream()
                    .filter(fact -> fact.of().coded() == feature.coded())
                    .findFirst();
            Origin origin = was == null ? origin(feature) : was.origin();
            counts.put(feature.feature(), outcome.meanCounts(feature));
            List<Utility> utilities = outcome.utilities(feature, was);
            effects.add(new Effect(
                    was == null ? "f" + ++named : was.name(),
                    feature.feature(),
                    utilities,
                    Vectors.list(new double[sampled.target().outputs()]),
                    was == null
                            ? List.of()
                            : was.defined().stream()
                                    .filter(axis ->
                                            !outcome.study().totals().lacking().get(feature.coded())[axis])
                                    .toList(),
                    weighing.map(fact -> weighed(origin, fact)).orElse(origin),
                    outcome.share(feature),
                    session.facts(Tentative.class).contains(new Tentative(feature.feature()))));
        }
        effects.sort(Comparator.comparing(Effect::correction).thenComparingDouble(effect -> -effect.share()));
        Set<String> read = effects.stream()
                .flatMap(effect -> effect.feature().columns().stream())
                .collect(Collectors.toSet());
        Target target = sampled.target()
                .withBaseline(Vectors.list(outcome.study().totals().baseline()));
        if (target.link() == Target.Link.NOT_NEGATIVE
                && outcome.study().totals().least() < 0) {
            target = new Target(target.name(), target.classes(), target.baseline(), null);
        }
        return Centring.of(
                new Model(
                        target,
                        outcome.study().model().inputs().stream()
                                .filter(input -> read.contains(input.name()) || input.place() != null)
                                .toList(),
                        outcome.baseUtility(),
                        effects,
                        provenance(dropped, effects.stream().map(Effect::name).collect(Collectors.toSet()))),
                effect -> Centring.sum(effect.utilities(), Objects.requireNonNull(counts.get(effect.feature()))),
                effect -> true,
                evaluation.study());
    }

    private Origin origin(BatchFeature added) {
        TextTable table = session.facts(TextTable.class).stream()
                .filter(fact -> fact.coded() == added.coded())
                .findFirst()
                .orElseThrow();
        FiringNode forming = session.trace().maker(table);
        return new Origin(
                table.candidate().level(),
                table.candidate().method(),
                List.of(),
                0,
                forming.rule(),
                forming.lineage(List.of()));
    }

    /** A correction keeps its figure, which is that of the whole series on held-out rows of the sample. */
    private Origin weighed(Origin origin, Weighing weighing) {
        Firing firing = new Firing(
                session.trace().maker(weighing).rule(),
                List.of(),
                List.of(weighing.describe()),
                origin.lineage().isEmpty()
                        ? List.of()
                        : List.of(origin.lineage().size() - 1));
        return new Origin(
                origin.level(),
                origin.method(),
                origin.operators(),
                weighing.correction() ? origin.assurance() : weighing.assurance(),
                origin.rule(),
                Stream.concat(origin.lineage().stream(), Stream.of(firing)).toList());
    }

    private Provenance provenance(List<Dropped> dropped, Set<String> kept) {
        Provenance was = sampled.provenance();
        RuleRecord rules = was.rules();
        Stream<String> cut = session.facts(TextTable.class).stream()
                .filter(table -> table.left() > 0)
                .map(table -> Names.count(table.left(), "more text") + " of "
                        + Names.quote(table.texts().get(0).column()) + " stood out than its table had room for");
        return new Provenance(
                was.version(),
                was.dataHash(),
                Math.round(census.total()),
                was.settings(),
                null,
                new RuleRecord(
                        rules.files(),
                        rules.texts(),
                        rules.complete(),
                        rules.outcomes(),
                        rules.hardKnowledge(),
                        Stream.concat(
                                        rules.refusals().stream(),
                                        search.recorder().refusals(dropped))
                                .toList(),
                        rules.knowledge().stream()
                                .map(verdict -> among(verdict, kept))
                                .toList(),
                        rules.groups()),
                was.columns(),
                was.coverage(),
                Stream.concat(session.facts(Unfinished.class).stream().map(Unfinished::words), cut)
                        .toList(),
                was.mistyped(),
                null);
    }

    private static Judgement among(Judgement verdict, Set<String> kept) {
        return new Judgement(
                verdict.subject(),
                verdict.kind(),
                verdict.claim(),
                verdict.rule(),
                verdict.verdict(),
                verdict.evidence(),
                verdict.features().stream().filter(kept::contains).toList(),
                verdict.worth(),
                verdict.alone(),
                verdict.against());
    }
}
