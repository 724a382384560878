package lamina.fit.sums;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * The threads of one job. The thread that opens them only waits: it reports progress and watches for cancellation. Once
 * they are closed, each stops at its next pass over the rows.
 */
public final class Workers implements AutoCloseable {
    private static final int POLL_MILLISECONDS = 20;

    /** A type of its own, so that the shutdown of a caller's pool is never taken for a cancellation. */
    private static final class Pool extends ForkJoinPool {
        /** A pool's threads would have the system's class loader, in which Drools finds nothing under spark-submit. */
        Pool(int threads, ClassLoader loader) {
            super(
                    threads,
                    pool -> {
                        ForkJoinWorkerThread thread = defaultForkJoinWorkerThreadFactory.newThread(pool);
                        thread.setContextClassLoader(loader);
                        return thread;
                    },
                    null,
                    false);
        }
    }

    private final Pool pool;
    private final BooleanSupplier cancelled;
    private final DoubleConsumer progress;
    private final List<AtomicReference<Double>> shares = new ArrayList<>();
    private double reported;

    public Workers(int threads, BooleanSupplier cancelled, DoubleConsumer progress) {
        this.pool = new Pool(threads, Thread.currentThread().getContextClassLoader());
        this.cancelled = cancelled;
        this.progress = progress;
    }

    /** Shares a batch among the threads of the caller's pool. Results keep their order, so threads never change them. */
    public static <A, B> List<B> map(List<A> items, Function<A, B> work) {
        boolean shared = items.size() > 1
                && ForkJoinTask.inForkJoinPool()
                && ForkJoinTask.getPool().getParallelism() > 1;
        return (shared ? items.parallelStream() : items.stream())
                .map(item -> {
                    stopIfClosed();
                    return work.apply(item);
                })
                .toList();
    }

    /** Ends the calling thread's work if it is for a job that has been given up. */
    public static void stopIfClosed() {
        if (ForkJoinTask.getPool() instanceof Pool own && own.isShutdown()) {
            throw new CancellationException();
        }
    }

    /** Takes the share, from 0 to 1, that one part of the job has done. The job's progress is the mean of its parts'. */
    public DoubleConsumer meter() {
        AtomicReference<Double> share = new AtomicReference<>(0.0);
        shares.add(share);
        return share::set;
    }

    /** Starts some work. Asking for the result waits for it, or throws what it threw, or a {@link CancellationException}. */
    public <T> Supplier<T> start(Supplier<T> work) {
        FutureTask<T> task = new FutureTask<>(work::get);
        pool.execute(task);
        return () -> await(task);
    }

    private <T> T await(FutureTask<T> task) {
        while (true) {
            try {
                T result = task.get(POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
                poll();
                return result;
            } catch (TimeoutException stillWorking) {
                poll();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                poll();
            } catch (ExecutionException e) {
                throw ExceptionUtils.asRuntimeException(e.getCause());
            }
        }
    }

    private void poll() {
        double share =
                shares.stream().mapToDouble(AtomicReference::get).average().orElse(0);
        if (share > reported) {
            reported = share;
            progress.accept(share);
        }
        stopIfClosed();
        if (Thread.currentThread().isInterrupted() || cancelled.getAsBoolean()) {
            throw new CancellationException("learning was cancelled");
        }
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
