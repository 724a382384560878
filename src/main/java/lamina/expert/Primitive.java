package lamina.expert;

import java.util.List;

/** An input column. A text column lists its values; a numeric one lists none. */
public record Primitive(String name, boolean numeric, List<String> values) {
    public Primitive {
        values = List.copyOf(values);
    }
}
