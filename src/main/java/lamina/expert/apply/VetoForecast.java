package lamina.expert.apply;

import java.util.Set;
import lamina.model.Feature;

/** Predicts the vetoes of those of the expert's rules that have fired and that look only at a feature's shape. */
public interface VetoForecast {
    /** Whether any feature that reads exactly these input columns would be vetoed. */
    boolean refuses(Set<String> columns);

    /** Whether this feature would be vetoed for its columns, arity or span. */
    boolean refuses(Feature feature);
}
