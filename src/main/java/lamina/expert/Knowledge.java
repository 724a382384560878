package lamina.expert;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import lamina.select.Described;
import lamina.table.Names;
import lamina.table.read.Numeral;
import org.jspecify.annotations.Nullable;

/** A fact by which an expert guides the search. It is inserted before the search, unless it is a {@link Suggestion}. */
public interface Knowledge extends Described {
    /** The columns that it names. */
    default List<String> columns() {
        return List.of();
    }

    /** The facts of one type, in their order. */
    static <T> List<T> only(Class<T> type, List<? extends Knowledge> facts) {
        return facts.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** The facts of one type under their keys, in their order. */
    static <T, K> Map<K, List<T>> grouped(Class<T> type, List<? extends Knowledge> facts, Function<T, K> key) {
        return only(type, facts).stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }

    /** A list that the rule can no longer change. Nulls are left for the checks, which name the fact. */
    static List<?> copy(@Nullable List<?> values) {
        return values == null ? List.of() : values.stream().toList();
    }

    /** A value as an expert would write it: a number plainly, a text in quotes, a list in brackets. */
    static String spell(@Nullable Object value) {
        if (value instanceof Collection<?> values) {
            return values.stream().map(Knowledge::spell).collect(Collectors.joining(", ", "[", "]"));
        }
        return value instanceof Number number && Double.isFinite(number.doubleValue())
                ? Numeral.spell(number.doubleValue())
                : value instanceof String text ? Names.quote(text) : String.valueOf(value);
    }
}
