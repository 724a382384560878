package lamina.expert;

import lamina.table.Names;

/** Soft knowledge: the columns of one set play the same part, so they are tried as a class. */
public record Alike(String set, String column) implements AboutColumn, Suggestion {
    @Override
    public String describe() {
        return Names.quote(column) + " is like the rest of " + Names.quote(set);
    }
}
