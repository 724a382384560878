package lamina.expert;

import lamina.table.Names;

/** Hard knowledge: nothing in the model reads the column. */
public record Forbid(String column) implements AboutColumn {
    @Override
    public String describe() {
        return "nothing reads " + Names.quote(column);
    }
}
