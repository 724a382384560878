package lamina.expert;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import lamina.table.Names;

/** Soft knowledge: a feature that counts how many of these expressions hold. */
public record Propose(String name, List<?> conditions) implements Definition {
    public Propose {
        conditions = Knowledge.copy(conditions);
    }

    /** For {@code collectSet}. */
    public Propose(String name, Set<?> conditions) {
        this(
                name,
                conditions.stream()
                        .sorted(Comparator.comparing(String::valueOf))
                        .toList());
    }

    @Override
    public String describe() {
        return Names.quote(name) + " counts " + Knowledge.spell(conditions);
    }
}
