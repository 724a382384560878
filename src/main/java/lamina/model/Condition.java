package lamina.model;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** A test on a member's axes, which count from 0. A missing value fails it, unless {@code orMissing} is set. */
public sealed interface Condition {
    /** The axes that it reads. */
    List<Integer> axes();

    /** Whether it holds at a point: one {@link Double}, {@link String} or null per axis. */
    boolean holds(@Nullable Object[] point);

    /** Whether a condition on one axis holds for this value. */
    default boolean holdsFor(@Nullable Object value) {
        @Nullable Object[] point = new Object[axes().get(0) + 1];
        point[point.length - 1] = value;
        return holds(point);
    }

    /** The same test, with its axes numbered anew. */
    default Condition on(IntUnaryOperator renumbered) {
        int first = renumbered.applyAsInt(axes().get(0));
        int last = renumbered.applyAsInt(axes().get(axes().size() - 1));
        if (this instanceof Among among) {
            return new Among(first, among.values, among.orMissing);
        } else if (this instanceof Exactly exactly) {
            return new Exactly(first, exactly.value);
        } else if (this instanceof Between between) {
            return new Between(first, between.above, between.atMost, between.orMissing);
        } else if (this instanceof Differ differ) {
            return new Differ(first, last, differ.by);
        }
        return this instanceof Same ? new Same(first, last) : new Less(first, last);
    }

    /** The axis is one of these texts. With no values it tests only for a missing value, on any axis. */
    record Among(int axis, List<String> values, boolean orMissing) implements Condition {
        @Override
        public List<Integer> axes() {
            return List.of(axis);
        }

        @Override
        public boolean holds(@Nullable Object[] point) {
            return point[axis] == null ? orMissing : point[axis] instanceof String text && values.contains(text);
        }
    }

    /** The axis is this number. */
    record Exactly(int axis, double value) implements Condition {
        @Override
        public List<Integer> axes() {
            return List.of(axis);
        }

        @Override
        public boolean holds(@Nullable Object[] point) {
            return point[axis] instanceof Double number && number == value;
        }
    }

    /** {@code above < axis <= atMost}, where a null bound is no bound. */
    record Between(
            int axis, @Nullable Double above, @Nullable Double atMost, boolean orMissing) implements Condition {
        @Override
        public List<Integer> axes() {
            return List.of(axis);
        }

        @Override
        public boolean holds(@Nullable Object[] point) {
            return point[axis] instanceof Double number
                    ? (above == null || number > above) && (atMost == null || number <= atMost)
                    : orMissing;
        }

        /** What this and another interval on the same axis have in common. */
        public Between and(Between other) {
            return new Between(
                    axis,
                    ObjectUtils.max(above, other.above),
                    ObjectUtils.min(atMost, other.atMost),
                    orMissing && other.orMissing);
        }
    }

    /** Two axes hold the same text or the same number. */
    record Same(int left, int right) implements Condition {
        @Override
        public List<Integer> axes() {
            return List.of(left, right);
        }

        @Override
        public boolean holds(@Nullable Object[] point) {
            Object value = point[left];
            return (value instanceof Double a && point[right] instanceof Double b)
                    ? a.doubleValue() == b.doubleValue()
                    : value != null && value.equals(point[right]);
        }
    }

    /** The left axis is a smaller number than the right one. */
    record Less(int left, int right) implements Condition {
        @Override
        public List<Integer> axes() {
            return List.of(left, right);
        }

        @Override
        public boolean holds(@Nullable Object[] point) {
            return point[left] instanceof Double a && point[right] instanceof Double b && a < b;
        }
    }

    /** Two numbers differ by exactly this much, in either direction. */
    record Differ(int left, int right, double by) implements Condition {
        @Override
        public List<Integer> axes() {
            return List.of(left, right);
        }

        @Override
        public boolean holds(@Nullable Object[] point) {
            return point[left] instanceof Double a && point[right] instanceof Double b && Math.abs(a - b) == by;
        }
    }
}
