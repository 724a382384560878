package lamina.assurance;

import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Function;

/** Shares a batch among the threads of the caller's pool. Results keep their order, so threads never change them. */
public final class Workers {
    /** A batch that reads fewer values than this is done before another thread has woken. */
    private static final long SHARED_FROM = 50_000;

    private Workers() {}

    /** For a batch that may be tiny, each of whose items reads about this many values. */
    static <A, B> List<B> map(List<A> items, long values, Function<A, B> work) {
        return values * items.size() < SHARED_FROM ? items.stream().map(work).toList() : map(items, work);
    }

    public static <A, B> List<B> map(List<A> items, Function<A, B> work) {
        boolean shared = items.size() > 1
                && ForkJoinTask.inForkJoinPool()
                && ForkJoinTask.getPool().getParallelism() > 1;
        return (shared ? items.parallelStream() : items.stream()).map(work).toList();
    }
}
