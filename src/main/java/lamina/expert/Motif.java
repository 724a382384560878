package lamina.expert;

import lamina.table.Names;

/** Soft knowledge: a known motif, such as {@code N.[ST]C}. The number of its matches is a new column. */
public record Motif(String name, String pattern) implements Definition {
    @Override
    public String describe() {
        return Names.quote(name) + " is the motif " + Names.quote(pattern);
    }
}
