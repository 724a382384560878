package lamina.table.prepare;

import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a column's name says of it, where its values alone cannot tell, as with a dose and a serial number. */
enum NameHint {
    /** What pandas and R call a saved row index. */
    SAVED_INDEX("unnamed( \\d+)*|level 0|index level \\d+"),
    PERSON("(patient|subject|subj|participant|person|respondent|customer|cust|client|user|employee|student|member)"
            + " ?(id|no|nr|num|number|name|code|key|ref)?"),
    ID("(.* )?(id|uid|uuid|guid|pid|mrn|ssn|identifier|serial( no| nr| num| number)?)|id .*"),
    QUANTITY("x|t|(.* )?(dose|dosage|year|yr|age|quarter|month|week|day|hour|minute|second|time|timestamp|date|period"
            + "|epoch|step|cycle|generation|temp|temperature|depth|height|altitude|length|width|weight|mass|size|volume"
            + "|distance|level|conc|concentration|pressure|speed|load|angle|wavelength|frequency|position|pos|rank|score"
            + "|amount|price|income|salary|percent|atomic|mg|ml|kg|nm|mm|cm|km)s?( .*)?"),
    /** Often an ID, as in "order no", but not always, as in "Reynolds number". */
    NUMBER(
            "(.* )?(no|nr|num|number|key|code|ref|idx)|(row|record|rec|obs|case|account) ?(id|no|num|index|names?)?|index"),
    NONE(".*");

    private final Pattern pattern;

    NameHint(String pattern) {
        this.pattern = Pattern.compile(pattern);
    }

    /** The first that fits. */
    static NameHint of(String name) {
        // R names a column that has no name X.
        String words = name.equals("X") || name.equals("#") ? "row" : words(name);
        return Arrays.stream(values())
                .filter(hint -> hint.pattern.matcher(words).matches())
                .findFirst()
                .orElseThrow();
    }

    /** In small letters with spaces between, whether it is written order_id, OrderId or "Order ID". */
    static String words(String name) {
        return name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}\\d]+", " ")
                .strip()
                .toLowerCase(Locale.ROOT);
    }
}
