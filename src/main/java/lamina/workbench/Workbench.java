package lamina.workbench;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import lamina.table.InputException;
import lamina.workbench.folder.DataFiles;
import lamina.workbench.folder.Folder;
import lamina.workbench.folder.LearnOption;
import lamina.workbench.folder.Recipe;
import lamina.workbench.folder.Recipes;
import lamina.workbench.folder.RunHistory;
import lamina.workbench.folder.TextFiles;
import lamina.workbench.worker.WorkerProcess;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.component.LifeCycle;

/** A running workbench. */
public final class Workbench implements AutoCloseable {
    /**
     * What the command line tells the workbench.
     *
     * @param given the data and the options of {@code learn} that it was started with
     * @param named the files and folders among those, which may lie outside the folder
     * @param port 0 for any free one
     * @param options all the options of {@code learn}
     * @param exports the options of {@code lamina export} for each export that the page offers
     */
    public record Setup(
            Path folder,
            Recipe given,
            Set<String> named,
            int port,
            List<LearnOption> options,
            List<List<String>> exports,
            WorkerProcess.Launch workers) {}

    private final Server server = new Server();
    private final Folder folder;
    private final WorkerCalls workers;
    private final String address;

    /** Starts to listen. No worker starts before the page needs it. */
    public Workbench(Setup setup) {
        folder = new Folder(setup.folder, setup.named);
        TextFiles files = new TextFiles(folder);
        Recipes recipes = new Recipes(folder, files, setup.options);
        RunHistory runs = new RunHistory(folder);
        recipes.open(setup.given);
        workers = new WorkerCalls(folder, recipes, runs, setup);
        Map<String, Function<JsonNode, Object>> calls = new HashMap<>(workers.calls());
        calls.putAll(new FileCalls(folder, files, recipes, runs).calls());
        calls.put("vocabulary", request -> Vocabulary.of(setup));
        Guard guard = new Guard(new Routes(calls, new DataFiles(folder)));

        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        ServerConnector connector = new ServerConnector(server, 1, 1, new HttpConnectionFactory(http));
        connector.setHost(Guard.LOOPBACK);
        connector.setPort(setup.port);
        InetSocketAddress socket;
        try {
            connector.open();
            socket = (InetSocketAddress) ((ServerSocketChannel) connector.getTransport()).getLocalAddress();
        } catch (IOException e) {
            throw new InputException(
                    "--port " + setup.port
                            + ": this port is in use, or not yours to use. Give another, or leave it out.",
                    e);
        }
        server.addConnector(connector);
        server.setHandler(guard);
        LifeCycle.start(server);
        address = guard.address(socket);
    }

    /** With the secret. */
    public String address() {
        return address;
    }

    /** Whether a browser could be started. */
    public boolean openBrowser() {
        return Browser.open(address, folder);
    }

    /** Waits until it is closed. */
    public void join() throws InterruptedException {
        server.join();
    }

    @Override
    public void close() {
        workers.close();
        LifeCycle.stop(server);
    }
}
