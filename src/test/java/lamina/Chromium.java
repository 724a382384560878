package lamina;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** A headless browser for tests. */
public final class Chromium {
    public static final String ABSENT = "chromium and chromedriver are not on the PATH";

    private Chromium() {}

    /** Nothing if it is not installed. */
    public static Optional<ChromeDriver> start(int width, int height) {
        return onPath("chromium").flatMap(chromium -> onPath("chromedriver").map(driver -> {
            ChromeOptions options = new ChromeOptions()
                    .setBinary(chromium)
                    .addArguments(
                            "--headless",
                            "--disable-gpu",
                            "--disable-quic",
                            "--no-first-run",
                            "--disable-background-networking",
                            "--disable-component-update",
                            "--disable-sync",
                            "--disable-dev-shm-usage",
                            "--window-size=" + width + "," + height);
            if (System.getProperty("user.name").equals("root")) {
                options.addArguments("--no-sandbox");
            }
            return new ChromeDriver(
                    new ChromeDriverService.Builder()
                            .usingDriverExecutable(driver)
                            .build(),
                    options);
        }));
    }

    private static Optional<File> onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(directory -> new File(directory, program))
                .filter(File::canExecute)
                .findFirst();
    }

    /** Leaves a picture of the page in target/screenshots. */
    public static void screenshot(ChromeDriver browser, String name) throws IOException {
        Files.write(
                Files.createDirectories(Path.of("target", "screenshots")).resolve(name + ".png"),
                browser.getScreenshotAs(OutputType.BYTES));
    }
}
