package lamina.expert.apply;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import lamina.expert.Knowledge;
import lamina.expert.KnowledgeException;
import lamina.expert.Setting;
import lamina.table.Names;

/**
 * The value that a setting has unless the expert gives another. Its form says what others may be: a whole number takes
 * whole numbers from 1, or from 0 if 0 is an alternative; a decimal takes any number from 0; and a text takes its alternatives.
 */
public record Default(String name, Object value, List<?> alternatives) {
    public Default(String name, Object value) {
        this(name, value, List.of());
    }

    /** Refuses a setting that has no default, a value that its default does not take, or a second value. */
    public static void check(List<Setting> settings, List<Default> defaults) {
        Map<String, Setting> seen = new HashMap<>();
        for (Setting setting : settings) {
            Default known = defaults.stream()
                    .filter(each -> each.name.equals(setting.name()))
                    .findFirst()
                    .orElseThrow(() -> new KnowledgeException(
                            setting,
                            "there is no setting " + Knowledge.spell(setting.name()) + ". "
                                    + Names.suggest(
                                            String.valueOf(setting.name()),
                                            defaults.stream().map(Default::name).toList())));
            if (!known.takes(setting)) {
                throw new KnowledgeException(setting, setting.words() + ", but it takes " + known.range() + ".");
            }
            Setting earlier = seen.putIfAbsent(setting.name(), setting);
            if (earlier != null && !earlier.words().equals(setting.words())) {
                throw KnowledgeException.contradiction(setting, earlier);
            }
        }
    }

    /** The values that it takes, in words. */
    public String range() {
        return value instanceof String
                ? "one of " + Names.list(choices())
                : whole()
                        ? String.format(Locale.ROOT, "a whole number from %d to %,d", least(), Integer.MAX_VALUE)
                        : "a number from 0 up";
    }

    private boolean takes(Setting setting) {
        double number = setting.number();
        return value instanceof String
                ? choices().contains(String.valueOf(setting.value()))
                : whole() ? number >= least() && number == (int) number : number >= 0 && Double.isFinite(number);
    }

    private List<String> choices() {
        return Stream.concat(Stream.of(value), alternatives.stream())
                .map(String::valueOf)
                .toList();
    }

    private boolean whole() {
        return value instanceof Integer || value instanceof Long;
    }

    private int least() {
        return alternatives.contains(0) ? 0 : 1;
    }
}
