package lamina.expert;

import lamina.table.Names;

/** Soft knowledge: the column is relevant, so it is tried first and is cheaper to name. */
public record Prefer(String column) implements AboutColumn, Suggestion {
    @Override
    public String describe() {
        return Names.quote(column) + " is relevant";
    }
}
