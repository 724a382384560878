package lamina.sequence;

import lamina.select.Described;
import lamina.select.Transient;
import lamina.table.Names;

/** Says that this round seeks a motif in a sequence. */
public record MotifSearch(Sequence sequence) implements Described, Transient {
    @Override
    public String describe() {
        return "search for a motif in " + Names.quote(sequence.name());
    }
}
