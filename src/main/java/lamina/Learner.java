package lamina;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.engine.Search;
import lamina.engine.SearchOptions;
import lamina.engine.SessionSetup;
import lamina.engine.WhyNot;
import lamina.engine.compile.RuleBase;
import lamina.engine.compile.RuleFile;
import lamina.fit.bins.Layout;
import lamina.fit.sums.Workers;
import lamina.model.Model;
import lamina.model.Target;
import lamina.model.provenance.Estimate;
import lamina.model.provenance.Provenance;
import lamina.model.provenance.RuleRecord;
import lamina.numeric.Exposure;
import lamina.table.Categories;
import lamina.table.Column;
import lamina.table.Dataset;
import lamina.table.Examples;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.SequenceColumn;
import lamina.table.TextColumn;
import org.jspecify.annotations.Nullable;

/** Compiled rules with options. Keep one to learn many times: compiling takes a second or two. */
public final class Learner {
    /** The rules that were compiled last, since programs mostly use the same ones again. */
    private static final AtomicReference<@Nullable RuleBase> LAST = new AtomicReference<>();

    /** What a table and two searches of it take, with room to spare. A score takes about three times as much. */
    private static final long BYTES_A_CELL = 100;

    private final LearnOptions options;
    private final RuleBase rules;

    public Learner(LearnOptions options) {
        this.options = options;
        List<RuleFile> files = options.ruleFiles();
        RuleBase last = LAST.get();
        this.rules = last != null && last.files().equals(files) ? last : new RuleBase(files);
        LAST.set(rules);
    }

    public RuleBase rules() {
        return rules;
    }

    public Model learn(Dataset data) {
        return learn(data, (model, search) -> model);
    }

    /** The sequel is given the model of the search on all the data, with that search still open. What it returns takes the model's place. */
    Model learn(Dataset data, BiFunction<Model, Search, Model> sequel) {
        return learn(data, layout(data), sequel).readAs(data);
    }

    public Model learn(Examples examples) {
        return learn(Dataset.of(examples));
    }

    /** A search over a file's rows, with the expert's knowledge and the settings fired, that has not yet run. */
    public Search search(Dataset data) {
        return new Search(rules, data.examples(), brief(layout(data), data.dates(), round -> {}, null));
    }

    /** Checks the rules, against the data if there are any, and returns what each of the expert's has said. */
    public List<RuleRecord.Outcome> check(@Nullable Dataset data) {
        if (data == null) {
            return SessionSetup.check(rules, brief(Layout.NONE, List.of(), round -> {}, null));
        }
        try (Search search = search(data)) {
            return search.statements();
        }
    }

    /** Why a model has no pattern on some columns of the rows that it was learned from, a sentence a line. */
    public List<String> whyNot(Model model, Dataset data, List<String> columns) {
        try (Search search = search(data)) {
            Stream<String> pooled = data.examples().inputs().columns().stream()
                    .filter(column -> columns.contains(column.name())
                            && column instanceof TextColumn text
                            && text.values().contains(TextColumn.POOL)
                            && !data.examples().setAside().containsKey(column.name()))
                    .map(column -> "The rare values of " + Names.quote(column.name())
                            + " are no input of their own: they are pooled as " + Names.quote(TextColumn.POOL) + ".");
            return Stream.concat(WhyNot.answer(search, model, data.examples(), columns).stream(), pooled)
                    .toList();
        }
    }

    private Layout layout(Dataset data) {
        return options.layout == null && !data.positions().isEmpty()
                ? Layout.parse("sequence", data.positions())
                : layout(data.examples());
    }

    private Layout layout(Examples examples) {
        return options.layout == null
                ? Layout.NONE
                : Layout.parse(
                        options.layout,
                        examples.inputs().columns().stream()
                                .filter(column -> !(column instanceof SequenceColumn))
                                .map(Column::name)
                                .toList());
    }

    private SearchOptions brief(Layout layout, List<String> times, IntConsumer onRound, @Nullable Examples whole) {
        return new SearchOptions(
                options.method.name().toLowerCase(Locale.ROOT),
                options.effort.name().toLowerCase(Locale.ROOT),
                layout,
                times,
                options.exposure == null ? null : new Exposure(options.exposure),
                options.seed,
                options.settings,
                onRound,
                whole);
    }

    /** Runs the search on all rows beside those that the estimate needs. */
    private Model learn(Dataset data, Layout layout, BiFunction<Model, Search, Model> sequel) {
        Examples examples = data.examples();
        List<String> times = data.dates();
        check(examples);
        Validation folds = options.estimate ? Validation.of(examples, options.seed) : Validation.none(examples);
        try (Workers workers = options.workers()) {
            Supplier<Found> whole = workers.start(metered(workers, layout, times, () -> examples, null, sequel));
            if (crowded(examples)) {
                Found alone = whole.get();
                whole = () -> alone;
            }
            List<Supplier<Found>> others = IntStream.range(0, folds.count())
                    .mapToObj(fold -> workers.start(metered(
                            workers, layout, times, () -> folds.training(fold), examples, (model, search) -> model)))
                    .toList();
            Supplier<String> hash = workers.start(examples::sha256);
            Model model = whole.get().model();
            options.draft.accept(model.readAs(data));
            List<Validation.Scored> scored = new ArrayList<>();
            List<Intervals.Miss> misses = new ArrayList<>();
            Repetitions repeated = new Repetitions(model, examples, folds);
            ScoresBySize sizes = new ScoresBySize(model, folds);
            for (int fold = 0; fold < folds.count(); fold++) {
                Model without = others.get(fold).get().model();
                Examples held = folds.held(fold, model.provenance().mistyped());
                scored.addAll(folds.score(held, without));
                misses.addAll(Intervals.misses(without, held));
                repeated.add(without, held);
                sizes.add(without, others.get(fold).get().shorter(), held);
            }
            Estimate estimate = folds.estimate(scored);
            return finished(
                            model,
                            hash.get(),
                            estimate == null
                                    ? null
                                    : estimate.with(repeated.summary()).bySize(sizes.summary()))
                    .withErrors(Intervals.learned(model, examples, misses));
        }
    }

    /** Whether two searches at once might not fit in memory. No result depends on this. */
    private static boolean crowded(Examples examples) {
        int scores = examples.target() instanceof TextColumn classes
                ? classes.values().size()
                : 1;
        long cells = examples.rows() * (examples.inputs().columns().size() + 3L * scores);
        return BYTES_A_CELL * cells > Runtime.getRuntime().maxMemory();
    }

    /** A search, not yet run, that counts towards the workers' progress. */
    private Supplier<Found> metered(
            Workers workers,
            Layout layout,
            List<String> times,
            Supplier<Examples> rows,
            @Nullable Examples whole,
            BiFunction<Model, Search, Model> sequel) {
        DoubleConsumer meter = workers.meter();
        return () -> {
            Found found = search(
                    rows.get(),
                    brief(layout, times, round -> meter.accept((round - 1.0) / (round + 3)), whole),
                    sequel);
            meter.accept(1);
            return found;
        };
    }

    private void check(Examples examples) {
        List<String> classes = examples.target() instanceof TextColumn text ? text.values() : List.of();
        if (examples.rows() == 0 || (examples.target() instanceof TextColumn && classes.size() < 2)) {
            throw new InputException(
                    "the target " + Names.quote(examples.target().name())
                            + " has fewer than two values, so there is nothing to learn");
        }
        Target.Threshold threshold = options.threshold;
        if (threshold != null && threshold(classes) == null) {
            throw new InputException("--threshold: " + Names.quote(threshold.label()) + " is not a class of "
                    + Names.quote(examples.target().name())
                    + (classes.isEmpty() ? ", which is numeric" : "; its classes are " + Names.list(classes)));
        }
    }

    /** The threshold that was asked for, with its class spelt as in the data; null if there is none or no such class. */
    private Target.@Nullable Threshold threshold(List<String> classes) {
        Target.Threshold asked = options.threshold;
        int code = asked == null ? Categories.UNSEEN : new Categories(classes).code(asked.label());
        return asked == null || code == Categories.UNSEEN
                ? null
                : new Target.Threshold(classes.get(code), asked.probability());
    }

    /** A search's model, and for a fold its shorter versions. */
    private record Found(Model model, List<Model> shorter) {}

    private Found search(Examples examples, SearchOptions brief, BiFunction<Model, Search, Model> sequel) {
        try (Search search = new Search(rules, examples, brief)) {
            Consumer<List<String>> listener = options.features;
            if (listener != null && brief.whole() == null) {
                search.afterRound(() -> listener.accept(search.accepted()));
            }
            Model found = sequel.apply(search.run(), search);
            Target target = found.target();
            Model model = new Model(
                    target.withThreshold(threshold(target.classes())),
                    found.inputs(),
                    found.base(),
                    found.effects(),
                    found.provenance());
            return new Found(model, brief.whole() == null ? List.of() : search.shorter(model));
        }
    }

    private Model finished(Model model, String hash, @Nullable Estimate estimate) {
        Provenance found = model.provenance();
        Map<String, String> settings = new TreeMap<>(found.settings());
        if (options.layout != null) {
            settings.put("layout", options.layout);
        }
        if (options.exposure != null) {
            settings.put("exposure", options.exposure);
        }
        return new Model(
                model.target(),
                model.inputs(),
                model.base(),
                model.effects(),
                found.finished(hash, settings, estimate));
    }
}
