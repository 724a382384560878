package lamina.expert;

import lamina.table.Names;

/** Soft knowledge: the named operator takes one value to another, in every column that holds it. */
public record Swap(String name, Object from, Object to) implements Knowledge {
    @Override
    public String describe() {
        return Names.quote(name) + " takes the value " + Knowledge.spell(from) + " to " + Knowledge.spell(to);
    }
}
