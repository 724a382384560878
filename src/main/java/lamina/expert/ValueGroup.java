package lamina.expert;

import lamina.table.Names;

/** Soft knowledge: the values of one name may act as one, in every column that holds them. */
public record ValueGroup(String name, Object value) implements Knowledge {
    @Override
    public String describe() {
        return Knowledge.spell(value) + " is " + Names.quote(name);
    }
}
