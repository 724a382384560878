package lamina.expert;

import java.util.List;
import lamina.table.Names;

/** Hard knowledge: the only thresholds at which a numeric column may be cut. Each belongs to the interval below it. */
public record Cuts(String column, List<?> thresholds) implements AboutColumn {
    public Cuts {
        thresholds = Knowledge.copy(thresholds);
    }

    @Override
    public String describe() {
        return Names.quote(column) + " is cut only at " + Knowledge.spell(thresholds);
    }
}
