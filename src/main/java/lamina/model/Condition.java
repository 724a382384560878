package lamina.model;

import java.util.List;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** A test on a member's axes, which count from 0. A missing value fails it, unless {@code orMissing} is set. */
public sealed interface Condition {
    /** The axes that it reads. */
    List<Integer> axes();

    /** Whether it holds at a point: one {@link Double}, {@link String} or null per axis. */
    boolean holds(@Nullable Object[] point);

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
