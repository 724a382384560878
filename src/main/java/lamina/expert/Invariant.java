package lamina.expert;

import java.util.Arrays;
import java.util.List;
import lamina.table.Names;

/** Hard knowledge: the operator never changes a prediction, or else exchanges two classes. */
public record Invariant(String operator, List<?> classes) implements Knowledge {
    public Invariant {
        classes = Knowledge.copy(classes);
    }

    public Invariant(String operator) {
        this(operator, List.of());
    }

    public Invariant(String operator, Object one, Object other) {
        this(operator, Arrays.asList(one, other));
    }

    @Override
    public String describe() {
        return Names.quote(operator)
                + (classes.isEmpty()
                        ? " never changes a prediction"
                        : " exchanges the classes " + Knowledge.spell(classes));
    }
}
