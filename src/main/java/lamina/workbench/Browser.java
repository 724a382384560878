package lamina.workbench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import lamina.table.InputException;
import lamina.workbench.folder.Folder;
import org.apache.commons.lang3.SystemUtils;

/** Opens the page in the user's browser. */
final class Browser {
    private Browser() {}

    /** Other users can read a command line, so the secret goes by a file that only this user can read. */
    static boolean open(String address, Folder folder) {
        try {
            Path own = Objects.requireNonNull(
                    folder.create(Folder.OWN + "/open.html").getParent());
            Path door = Files.createTempFile(own, "open-", ".html");
            door.toFile().deleteOnExit();
            Files.writeString(
                    door,
                    "<!DOCTYPE html><meta http-equiv=\"refresh\" content=\"0; url=" + address
                            + "\"><title>lamina</title>\n");
            List<String> command = new ArrayList<>(
                    SystemUtils.IS_OS_WINDOWS
                            ? List.of("rundll32", "url.dll,FileProtocolHandler")
                            : List.of(SystemUtils.IS_OS_MAC ? "open" : "xdg-open"));
            command.add(door.toString());
            new ProcessBuilder(command)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            return true;
        } catch (IOException | InputException e) {
            return false;
        }
    }
}
