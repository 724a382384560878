package lamina.search;

import lamina.model.Model;
import lamina.table.Examples;

/** The learner that training is handed. It is the one that learns from tables, and knows nothing of search. */
public interface Induction {
    /** Forms features from these rows, and fits them. */
    Model learn(Examples examples);

    /** Fits the model's features to these rows alone. */
    Model refit(Model model, Examples examples);

    /** Adds to what the model knows these rows, which a search gathered under its guidance. */
    Model update(Model model, Examples examples);
}
