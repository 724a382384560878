package lamina.cli;

import java.util.function.Supplier;
import lamina.fit.sums.Workers;
import picocli.CommandLine.Option;

/** The option of the commands that share their work among the threads of whatever pool they run in. */
public final class ThreadsOption {
    @Option(names = "--threads", paramLabel = "N", description = "Never changes the result. Default: one a processor.")
    private int threads = Runtime.getRuntime().availableProcessors();

    public int count() {
        return Bounds.within("--threads", threads, 1, 1024);
    }

    public <T> T run(Supplier<T> work) {
        try (Workers workers = new Workers(count(), () -> false, share -> {})) {
            return workers.start(work).get();
        }
    }
}
