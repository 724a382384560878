package lamina.cli.workbench;

import java.util.concurrent.Callable;
import lamina.workbench.worker.WorkerLoop;
import picocli.CommandLine.Command;

/** A worker that any launcher can start, as the Python package does. */
@Command(name = "worker", hidden = true, description = "Does the Python package's jobs until standard input ends.")
public final class WorkerCommand implements Callable<Integer> {
    @Override
    public Integer call() throws InterruptedException {
        WorkerLoop.serve(new WorkerMain());
        return 0;
    }
}
