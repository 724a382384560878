package lamina.batch.rows;

import java.io.Serializable;
import java.util.Iterator;
import java.util.function.Function;
import lamina.fit.sums.Vectors;

/**
 * A table in parts, each a run of batches, which may lie on other machines. Equal rows follow each other in one part, and so
 * do the rows of a group. Every pass meets the same batches in the same order, and merges the parts' results in a fixed order.
 */
public interface Batches<B extends Serializable> extends AutoCloseable {
    /** What is computed from each part. */
    interface Pass<B, R extends Serializable> extends Serializable {
        R over(Iterator<B> part);

        /** It may change the first. */
        R merge(R earlier, R later);

        /** About how large one result is. */
        default long bytes() {
            return 1 << 20;
        }
    }

    /** A pass whose results add up. */
    interface Sum<B> extends Pass<B, double[]> {
        @Override
        default double[] merge(double[] earlier, double[] later) {
            return Vectors.plus(earlier, 1, later);
        }
    }

    /** Another form for each batch. */
    interface Coding<B, C> extends Serializable {
        /** Called once for each part. */
        Function<B, C> start();
    }

    <R extends Serializable> R run(Pass<B, R> pass);

    /** The batches in another form, which is kept for many passes. */
    <C extends Serializable> Batches<C> coded(Coding<B, C> coding);

    /** Lets go of what is kept. */
    @Override
    void close();
}
