package lamina;

import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import lamina.engine.Refit;
import lamina.engine.Search;
import lamina.model.Model;
import lamina.search.Induction;
import lamina.table.Dataset;
import lamina.table.Examples;
import lamina.table.NumberColumn;

/** The learner of tables, as training by search asks for it: in stages, each a search of what those before it left. */
public final class Trainer implements Induction {
    private final Supplier<LearnOptions> options;
    private final List<UnaryOperator<LearnOptions>> stages;
    private final UnaryOperator<LearnOptions> widest;

    private Trainer(
            Supplier<LearnOptions> options,
            List<UnaryOperator<LearnOptions>> stages,
            UnaryOperator<LearnOptions> widest) {
        this.options = options;
        this.stages = stages;
        this.widest = widest;
    }

    /** One that learns as {@code lamina learn} does, without weighted sums and with effects that add. The supplier gives new options each time. */
    public static Trainer plain(Supplier<LearnOptions> options) {
        return new Trainer(options, List.of(UnaryOperator.identity()), UnaryOperator.identity());
    }

    /**
     * One that forms the narrowest features first. With rows in plenty, a wide feature would otherwise win by imitating
     * several plain ones at once. Classes of single primitives come first. On a layout, counts of neighbours follow,
     * then a shrunken table for each place, and at last shapes of up to three places. Without one, each primitive gets its table, then pairs, and at last triples.
     */
    public static Trainer narrowestFirst(Supplier<LearnOptions> options) {
        Supplier<LearnOptions> narrow = () -> options.get()
                .method(LearnOptions.Method.PLS0)
                .setting("max-layers", 1)
                .setting("weak-pairs", 0)
                .setting("least-numeric-rows", 0)
                .setting("recruiting-work", 1);
        UnaryOperator<LearnOptions> counts =
                given -> stage(2, 0, 1).apply(given).setting("assurance-to-split", Double.MAX_VALUE);
        UnaryOperator<LearnOptions> shapes =
                given -> stage(3, 0, 3).apply(given).setting("neighbour-counts", 0);
        return options.get().layout == null
                ? new Trainer(narrow, List.of(stage(1, 0, 2), stage(1, 1, 1), stage(2, 2, 1)), stage(1, 3, 1))
                : new Trainer(narrow, List.of(stage(1, 0, 2), counts, stage(1, 1, 1)), shapes);
    }

    private static UnaryOperator<LearnOptions> stage(int arity, int weakArity, int rounds) {
        return options -> options.setting("max-arity", arity)
                .setting("max-weak-arity", weakArity)
                .setting("max-rounds", rounds)
                .setting("candidates", 40);
    }

    @Override
    public Model learn(Examples examples) {
        Model model = Lamina.learn(examples.asTheyAre(), stages.get(0).apply(options(examples)));
        for (UnaryOperator<LearnOptions> stage : stages.subList(1, stages.size())) {
            try (Search search = search(stage, examples)) {
                model = Refit.extended(model, search, examples);
            }
        }
        return model;
    }

    @Override
    public Model revise(Model model, Examples examples, double inertia) {
        try (Search search = search(UnaryOperator.identity(), examples)) {
            return Refit.revised(model, search, examples, inertia);
        }
    }

    @Override
    public Model widen(Model model, Examples examples, double inertia) {
        Model revised = revise(model, examples, inertia);
        try (Search search = search(widest, examples)) {
            return Refit.widened(revised, search, examples, inertia);
        }
    }

    @Override
    public Model slopes(Examples examples) {
        LearnOptions oneRegion =
                options(examples).method(LearnOptions.Method.PLS1).setting("max-region-set", 1);
        return Lamina.learn(examples.asTheyAre(), oneRegion.setting("slopes", "shared"));
    }

    @Override
    public Model update(Model model, Examples examples) {
        return new Updater(model, options(examples).setting("gathered-by", "search")).update(dataset(examples));
    }

    private Search search(UnaryOperator<LearnOptions> stage, Examples examples) {
        return new Learner(stage.apply(options(examples))).search(dataset(examples));
    }

    private LearnOptions options(Examples examples) {
        LearnOptions plain = options.get().estimate(false).setting("sums", 0).setting("simplify", "off");
        return examples.target() instanceof NumberColumn ? plain.setting("loss", "squared") : plain;
    }

    /** A state that a search meets again is no copy, and no primitive is an ID. */
    private static Dataset dataset(Examples examples) {
        return Dataset.of(examples.asTheyAre());
    }
}
