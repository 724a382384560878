package lamina.engine.compile;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.expert.Alike;
import lamina.expert.Apart;
import lamina.expert.Cuts;
import lamina.expert.Derived;
import lamina.expert.Falling;
import lamina.expert.Forbid;
import lamina.expert.Invariant;
import lamina.expert.Motif;
import lamina.expert.Order;
import lamina.expert.Position;
import lamina.expert.Positive;
import lamina.expert.Prefer;
import lamina.expert.Primitive;
import lamina.expert.Propose;
import lamina.expert.Rising;
import lamina.expert.Setting;
import lamina.expert.Special;
import lamina.expert.Swap;
import lamina.expert.Symmetry;
import lamina.expert.Together;
import lamina.expert.Unit;
import lamina.expert.ValueGroup;
import lamina.expert.Veto;
import lamina.pls0.closure.PatternGroup;
import lamina.pls0.cluster.PrimitivePattern;
import lamina.pls0.overlay.PatternClass;
import lamina.select.Accepted;
import lamina.select.Candidate;
import lamina.table.Names;

/** The types of fact that experts use, for messages that offer the right name. */
public final class FactTypes {
    public static final List<Class<?>> INSERTED = List.of(
            Forbid.class,
            Apart.class,
            Veto.class,
            Rising.class,
            Falling.class,
            Order.class,
            Cuts.class,
            Positive.class,
            Special.class,
            Invariant.class,
            Unit.class,
            Setting.class,
            Prefer.class,
            Together.class,
            Alike.class,
            Position.class,
            Symmetry.class,
            Swap.class,
            ValueGroup.class,
            Derived.class,
            Propose.class,
            Motif.class);
    public static final List<Class<?>> MATCHED = List.of(
            Primitive.class,
            Candidate.class,
            Accepted.class,
            PrimitivePattern.class,
            PatternClass.class,
            PatternGroup.class);

    public static final String ONE_BY_ONE = "Give each fact its own insert(new ...);";

    private FactTypes() {}

    static String suggest(String wrong, boolean inserted) {
        List<String> all = Stream.concat(INSERTED.stream(), MATCHED.stream())
                .map(Class::getSimpleName)
                .toList();
        String nearest = Names.suggest(wrong, all);
        return nearest.endsWith("?")
                ? nearest
                : (inserted ? INSERTED : MATCHED)
                        .stream().map(Class::getSimpleName).collect(Collectors.joining(", ", "There are ", "."));
    }

    /** The fields that hold plain texts, numbers and lists. */
    public static List<String> fields(Class<?> type) {
        return Arrays.stream(type.getMethods())
                .filter(method -> method.getParameterCount() == 0
                        && method.getDeclaringClass() != Object.class
                        && !Modifier.isStatic(method.getModifiers()))
                .filter(method -> type.isRecord()
                        || method.getReturnType().isPrimitive()
                        || method.getReturnType().getName().startsWith("java."))
                .map(Method::getName)
                .filter(name -> !List.of("hashCode", "toString", "describe").contains(name))
                .distinct()
                .sorted()
                .toList();
    }

    /** How to make a fact of a type, such as {@code new Apart(column, other)}. */
    static String usage(Class<?> type) {
        return type == Invariant.class
                ? "new Invariant(operator) or new Invariant(operator, class, class)"
                : Arrays.stream(type.getRecordComponents())
                        .map(part -> part.getType() == List.class ? "[" + part.getName() + "]" : part.getName())
                        .collect(Collectors.joining(", ", "new " + type.getSimpleName() + "(", ")"));
    }
}
