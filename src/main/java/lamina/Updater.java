package lamina;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lamina.engine.Search;
import lamina.engine.Update;
import lamina.fit.sums.Workers;
import lamina.model.InputColumn;
import lamina.model.Model;
import lamina.table.Dataset;
import lamina.table.Examples;

/** Takes a model on to new rows, without the earlier ones. */
public final class Updater {
    private final Model model;
    private final LearnOptions options;
    private final Learner learner;

    /**
     * @param options must name the rule files that the model was learned with. The method, the effort and the seed are
     *     set to the model's, and so is the layout unless one is given.
     */
    public Updater(Model model, LearnOptions options) {
        this.model = model;
        this.options = options;
        Update.checkRules(model, options.ruleFiles());
        if (options.rulebase == null) {
            Update.checkBuiltIn(model);
        }
        learner = new Learner(options.like(model));
    }

    /** Revises the utilities, and refines, adds and retires features. */
    public Model update(Dataset data) {
        return run(data, false);
    }

    /** Revises the utilities alone. */
    public Model refitOnly(Dataset data) {
        return run(data, true);
    }

    private Model run(Dataset data, boolean fixed) {
        try (Workers workers = options.workers()) {
            return workers.start(() -> update(data, fixed)).get();
        }
    }

    private Model update(Dataset data, boolean fixed) {
        Map<String, List<String>> known =
                model.inputs().stream().collect(Collectors.toMap(InputColumn::name, InputColumn::values));
        Examples given = Dataset.of(data.examples(), model.reading(), known).examples();
        Examples examples = new BatchAlignment(model).of(given);
        Dataset aligned = new Dataset(
                examples, model.reading().withUnitsOf(data.reading()), data.dates(), data.positions(), data.notes());
        try (Search search = learner.search(aligned)) {
            Update.checkHardKnowledge(model, search);
            Model next = Update.of(model, search, examples, fixed).readAs(aligned);
            return next.withErrors(Intervals.updated(model, next, examples));
        }
    }
}
