package lamina.workbench.worker;

import java.nio.file.Path;
import java.util.List;
import lamina.LearnOptions;
import lamina.model.Model;
import lamina.table.ReadOptions;

/** The command line, as a worker uses it. Its own parser reads each recipe, so the page and the command cannot differ. */
public interface Commands {
    /** The parsed arguments of one {@code learn}. Each call returns new options. */
    interface Learn {
        Path source();

        ReadOptions reading();

        LearnOptions options();

        /** Refuses an {@code --out} that {@code learn} would refuse. */
        void checkOut();

        /** Writes the model to {@code --out}, if that was given. */
        void saveOut(Model model);
    }

    /** What a command printed: its result, and its notes. */
    record Printed(String text, String notes) {}

    Learn learn(List<String> arguments);

    /** Runs any command. Wrong input throws. */
    Printed run(List<String> arguments);

    /** What the command line would say of a failure. */
    String message(Throwable failure);
}
