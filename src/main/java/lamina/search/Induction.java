package lamina.search;

import lamina.model.Model;
import lamina.table.Examples;

/** The learner that training is handed. It is the one that learns from tables, and knows nothing of search. */
public interface Induction {
    /** Forms features from these rows, and fits them. */
    Model learn(Examples examples);

    /** Moves the model's utilities towards these rows, as if each rested on so many earlier ones. */
    Model revise(Model model, Examples examples, double inertia);

    /** The same, after adding the widest features, which show only in what a good model leaves unexplained. */
    Model widen(Model model, Examples examples, double inertia);

    /** Fits a straight line along each numeric primitive, and nothing else. */
    Model slopes(Examples examples);

    /** Adds to what the model knows these rows, which a search gathered under its guidance. */
    Model update(Model model, Examples examples);
}
