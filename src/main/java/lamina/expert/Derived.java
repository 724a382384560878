package lamina.expert;

import lamina.table.Names;

/** Soft knowledge: a new column, from an expression over the others. */
public record Derived(String name, String expression) implements Definition {
    @Override
    public String describe() {
        return Names.quote(name) + " is " + Names.quote(expression);
    }
}
