package lamina.update;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import lamina.model.Feature;
import lamina.table.Examples;
import lamina.table.prepare.Folds;

/**
 * Shrunken tables that a model might take on before any of them has paid for itself.
 *
 * @param extended with the tables at zero, before its revision by the new rows
 * @param gain the likelihood, in nats, that they add on new rows which were held out from the revision
 */
public record TableTrial(PriorModel extended, double gain) {
    private static final int FOLDS = 3;

    /** The tables overlap each other and the model's features, so their parts must be free to be larger than the whole. */
    private static final double SPREAD = 4;

    /** One batch is too small to fit such free tables well, so they are judged while held tighter. */
    private static final double JUDGED_SPREAD = 0.8;

    /**
     * Judges tables on new rows that are held out in turn.
     *
     * @param prefix of the tables' names
     */
    public static TableTrial of(PriorModel unrevised, List<Feature> tables, Examples rows, String prefix) {
        Map<String, Feature> named = new LinkedHashMap<>();
        tables.forEach(table -> named.put(prefix + named.size(), table));
        PriorModel judged = unrevised.expecting(named, JUDGED_SPREAD);
        Folds folds = Folds.of(rows, FOLDS, Double.POSITIVE_INFINITY, 0);
        double gain = folds.list().stream()
                .mapToDouble(fold -> unrevised.heldOutLoss(fold) - judged.heldOutLoss(fold))
                .sum();
        return new TableTrial(unrevised.expecting(named, SPREAD), gain);
    }

    public PriorModel revised() {
        return extended.revised();
    }
}
