package lamina.expert;

import java.util.List;
import lamina.table.Names;

/** Hard knowledge: these numbers are codes and no amounts, so each has its own utility, outside any curve or direction. */
public record Special(String column, List<?> codes) implements AboutColumn {
    public Special {
        codes = Knowledge.copy(codes);
    }

    @Override
    public String describe() {
        return Names.quote(column) + " has the special codes " + Knowledge.spell(codes);
    }
}
