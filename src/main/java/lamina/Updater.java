package lamina;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import lamina.engine.Search;
import lamina.engine.Update;
import lamina.model.InputColumn;
import lamina.model.Model;
import lamina.table.Column;
import lamina.table.Dataset;
import lamina.table.Examples;
import lamina.table.InputException;
import lamina.table.Names;
import lamina.table.Table;
import lamina.table.TextColumn;

/** Takes a model on to new rows, without the earlier ones. */
public final class Updater {
    private final Model model;
    private final Learner learner;

    /**
     * @param options must name the rule files that the model was learned with. The method, the effort and the seed are
     *     set to the model's, and so is the layout unless one is given.
     */
    public Updater(Model model, LearnOptions options) {
        this.model = model;
        Update.checkRules(model, options.ruleFiles());
        if (options.rulebase == null) {
            Update.checkBuiltIn(model);
        }
        learner = new Learner(options.like(model));
    }

    /** Revises the utilities, and refines, adds and retires features. */
    public Model update(Dataset data) {
        return update(data, false);
    }

    /** Revises the utilities alone. */
    public Model refitOnly(Dataset data) {
        return update(data, true);
    }

    private Model update(Dataset data, boolean fixed) {
        Examples given = data.examples();
        Examples examples = given.with(inputs(given.inputs()), target(given.target()));
        Dataset aligned = new Dataset(examples, model.reading(), data.dates(), data.positions(), data.notes());
        try (Search search = learner.search(aligned)) {
            return Update.of(model, search, examples, fixed).readAs(aligned);
        }
    }

    /** A layout counts columns in file order, so those on it go back into the order that the model knows. */
    private Table inputs(Table given) {
        Set<String> absent = model.columns();
        List<String> placed = model.inputs().stream()
                .filter(input -> input.place() != null)
                .map(InputColumn::name)
                .toList();
        absent.addAll(placed);
        given.names().forEach(absent::remove);
        if (!absent.isEmpty()) {
            throw new InputException("the model needs " + Names.list(absent)
                    + ", but the new rows have no such input. Add it, or rename one.");
        }
        Iterator<String> next = placed.iterator();
        return new Table(
                given.names().stream()
                        .map(name -> given.column(placed.contains(name) ? next.next() : name))
                        .toList(),
                given.rows());
    }

    /** The target, with its classes numbered as the model's are. */
    private Column target(Column given) {
        List<String> classes = model.target().classes();
        if (given instanceof TextColumn == model.target().numeric() || given.size() == 0) {
            throw new InputException("the model predicts " + (classes.isEmpty() ? "numbers" : "classes")
                    + ", and the new rows have none in " + Names.quote(given.name()) + ".");
        }
        if (!(given instanceof TextColumn labels)) {
            return given;
        }
        for (String label : labels.values()) {
            if (!classes.contains(label)) {
                throw new InputException(
                        "the new rows have the class " + Names.quote(label) + ", and the model knows only "
                                + Names.list(classes) + ". Correct it, or learn anew from rows of every class.");
            }
        }
        return new TextColumn(
                given.name(),
                classes,
                Arrays.stream(labels.codes())
                        .map(code -> classes.indexOf(labels.values().get(code)))
                        .toArray());
    }
}
