package lamina.expert;

import lamina.table.Names;

/** Soft knowledge: the columns of one set interact, so they are tried as a subspace. */
public record Together(String set, String column) implements AboutColumn, Suggestion {
    @Override
    public String describe() {
        return Names.quote(column) + " interacts with the rest of " + Names.quote(set);
    }
}
