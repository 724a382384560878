package lamina.fit;

import java.util.Map;
import lamina.table.InputException;

/** The limits and thresholds in force, by name. rules/settings.drl gives the defaults. */
public record Settings(Map<String, Object> values) {
    public double number(String name) {
        return ((Number) value(name)).doubleValue();
    }

    public int count(String name) {
        return (int) number(name);
    }

    public String text(String name) {
        return value(name).toString();
    }

    private Object value(String name) {
        Object value = values.get(name);
        if (value == null) {
            throw new InputException("the rules give no value for the setting \"" + name
                    + "\"; restore it in settings.drl (`lamina rules --copy DIR` writes the built-in files)");
        }
        return value;
    }
}
