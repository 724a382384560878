package lamina.fit.sums;

import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Function;

/** Shares a batch among the threads of the caller's pool. Results keep their order, so threads never change them. */
public final class Workers {
    private Workers() {}

    public static <A, B> List<B> map(List<A> items, Function<A, B> work) {
        boolean shared = items.size() > 1
                && ForkJoinTask.inForkJoinPool()
                && ForkJoinTask.getPool().getParallelism() > 1;
        return (shared ? items.parallelStream() : items.stream()).map(work).toList();
    }
}
