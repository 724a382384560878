package lamina.expert;

import java.util.List;

/** Knowledge of one column. */
public interface AboutColumn extends Knowledge {
    String column();

    @Override
    default List<String> columns() {
        return List.of(column());
    }
}
