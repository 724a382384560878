package lamina.simplify;

import java.util.List;
import lamina.model.Feature;

/** Features that the search found and the model lacks. The model records them, for {@code why-not}. */
public record Dropped(List<Feature> features, String reason) {}
