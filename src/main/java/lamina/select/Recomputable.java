package lamina.select;

import java.lang.ref.SoftReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Something that takes many bytes for each row. It is computed when first asked for, and again if memory ran short. */
final class Recomputable<T> {
    private final Supplier<T> compute;
    private volatile SoftReference<@Nullable T> kept = new SoftReference<>(null);

    Recomputable(Supplier<T> compute) {
        this.compute = compute;
    }

    T get() {
        T value = kept.get();
        if (value == null) {
            value = compute.get();
            kept = new SoftReference<>(value);
        }
        return value;
    }
}
