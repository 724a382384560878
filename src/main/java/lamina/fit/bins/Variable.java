package lamina.fit.bins;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import lamina.model.Condition;
import lamina.model.Term;
import org.jspecify.annotations.Nullable;

/** A term's value at each row, as a code of its scale. There is one object per term, so identity is equality. */
public final class Variable {
    private final Term term;
    private final Scale scale;
    private final short[] codes;
    private final Set<String> columns;
    private final Map<Object, long[]> knownRows = new ConcurrentHashMap<>();

    Variable(Term term, Scale scale, short[] codes) {
        this.term = term;
        this.scale = scale;
        this.codes = codes;
        this.columns = term.columns();
    }

    public Term term() {
        return term;
    }

    public Scale scale() {
        return scale;
    }

    public short[] codes() {
        return codes;
    }

    /** The input columns that it reads. */
    public Set<String> columns() {
        return columns;
    }

    /** The rows where a literal of its scale holds. The array is shared. */
    public long[] rows(Literal literal) {
        return knownRows.computeIfAbsent(literal, unused -> rows(literal::holds));
    }

    /** The rows where a condition on one axis, which the codes decide, holds. The array is shared. */
    public long[] rows(Condition condition) {
        return knownRows.computeIfAbsent(condition, unused -> {
            @Nullable Object[] point = new Object[condition.axes().get(0) + 1];
            return rows(code -> {
                point[point.length - 1] = scale.point(code);
                return condition.holds(point);
            });
        });
    }

    /** The rows whose code passes a test. */
    public long[] rows(IntPredicate test) {
        long[] passes = IntStream.rangeClosed(0, scale.size())
                .mapToLong(code -> test.test(code) ? 1 : 0)
                .toArray();
        long[] rows = new long[(codes.length + 63) >> 6];
        for (int row = 0; row < codes.length; row++) {
            rows[row >> 6] |= passes[codes[row]] << row;
        }
        return rows;
    }

    /** Whether any row lacks a value. */
    public boolean hasMissing() {
        for (short code : codes) {
            if (code == scale.size()) {
                return true;
            }
        }
        return false;
    }

    public boolean varies() {
        for (short code : codes) {
            if (code != codes[0]) {
                return true;
            }
        }
        return false;
    }
}
