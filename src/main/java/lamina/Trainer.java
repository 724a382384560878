package lamina;

import java.util.List;
import java.util.function.Supplier;
import lamina.engine.Refit;
import lamina.engine.Search;
import lamina.model.Model;
import lamina.search.Induction;
import lamina.table.Dataset;
import lamina.table.Examples;
import lamina.table.NumberColumn;

/** The learner of tables, as training by search asks for it. */
public final class Trainer implements Induction {
    private final Supplier<LearnOptions> options;
    private final boolean staged;

    private Trainer(Supplier<LearnOptions> options, boolean staged) {
        this.options = options;
        this.staged = staged;
    }

    /** One that learns as {@code lamina learn} does, without weighted sums and with effects that add. The supplier gives new options each time. */
    public static Trainer plain(Supplier<LearnOptions> options) {
        return new Trainer(options, false);
    }

    /**
     * One that forms the narrowest features first: classes of single primitives, then a shrunken table for each
     * primitive, and then pairs, and that shares a table only among a regular set of places. With rows in plenty, wide
     * and ragged features would otherwise win by imitating several plain ones at once.
     */
    public static Trainer narrowestFirst(Supplier<LearnOptions> options) {
        return new Trainer(() -> options.get().method(LearnOptions.Method.PLS0).setting("max-layers", 1), true);
    }

    @Override
    public Model learn(Examples examples) {
        if (!staged) {
            return Lamina.learn(examples.asTheyAre(), options(examples));
        }
        Model model = Lamina.learn(examples.asTheyAre(), stage(examples, 1, 0, 2));
        for (LearnOptions next : List.of(stage(examples, 1, 1, 1), stage(examples, 2, 2, 2))) {
            try (Search search = new Learner(next).search(dataset(examples))) {
                model = Refit.extended(model, search, examples);
            }
        }
        return model;
    }

    @Override
    public Model refit(Model model, Examples examples) {
        try (Search search = new Learner(options(examples)).search(dataset(examples))) {
            return Refit.of(model, search, examples);
        }
    }

    @Override
    public Model update(Model model, Examples examples) {
        return new Updater(model, options(examples).setting("gathered-by", "search")).update(dataset(examples));
    }

    private LearnOptions options(Examples examples) {
        LearnOptions plain = options.get().estimate(false).setting("sums", 0).setting("simplify", "off");
        return examples.target() instanceof NumberColumn ? plain.setting("loss", "squared") : plain;
    }

    private LearnOptions stage(Examples examples, int arity, int weakArity, int rounds) {
        return options(examples)
                .setting("max-arity", arity)
                .setting("max-weak-arity", weakArity)
                .setting("max-rounds", rounds)
                .setting("weak-pairs", 0)
                .setting("recruiting-work", 1)
                .setting("candidates", 40)
                .setting("sharing", "regular");
    }

    /** A state that a search meets again is no copy, and no primitive is an ID. */
    private static Dataset dataset(Examples examples) {
        return Dataset.of(examples.asTheyAre());
    }
}
