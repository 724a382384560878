package lamina.expert;

/** A limit or threshold: a number or a text. The expert's wins over the default. */
public record Setting(String name, Object value) {
    /** The value as a number, or NaN if it is a text. */
    public double number() {
        return value instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    /** The setting in words. It is not {@code Described}, so that lineages leave settings out. */
    public String words() {
        return "the setting " + Knowledge.spell(name) + " is " + Knowledge.spell(value);
    }
}
