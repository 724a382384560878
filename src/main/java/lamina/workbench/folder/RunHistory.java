package lamina.workbench.folder;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import lamina.table.AtomicFile;
import lamina.table.InputException;
import org.apache.commons.io.FileUtils;

/** The finished runs. Each has a numbered folder with its model, its rules as they were, and how it was learned. */
public final class RunHistory {
    public static final String MODEL = "model.json";
    public static final String RULES = "rules";

    private static final String RUNS = Folder.OWN + "/runs";
    private static final String ENTRY = "run.json";
    private static final String PRICES = "prices.json";
    private static final ObjectMapper JSON = new ObjectMapper();

    /**
     * How a run was learned. It is written last, so a folder that lacks it holds no run.
     *
     * @param fingerprints those of the data and the rule files
     * @param summary what the list of runs shows of the model
     */
    public record Entry(String time, Recipe recipe, Map<String, String> fingerprints, JsonNode summary) {
        public Entry {
            Objects.requireNonNull(recipe);
            fingerprints = Map.copyOf(fingerprints);
        }
    }

    private final Folder folder;

    public RunHistory(Folder folder) {
        this.folder = folder;
    }

    /** The name of a run's file, which has passed {@link Folder#resolve}. */
    public String file(int run, String name) {
        String file = RUNS + "/" + run + "/" + name;
        folder.resolve(file);
        return file;
    }

    /** The numbers of the finished runs, least first. */
    public List<Integer> finished() {
        return numbers().stream()
                .filter(run -> Files.exists(folder.root().resolve(RUNS + "/" + run + "/" + ENTRY)))
                .toList();
    }

    private List<Integer> numbers() {
        Path runs = folder.resolve(RUNS);
        if (!Files.isDirectory(runs)) {
            return List.of();
        }
        try (Stream<Path> folders = Files.list(runs)) {
            return folders.map(run -> String.valueOf(run.getFileName()))
                    .filter(name -> name.matches("[1-9]\\d{0,8}"))
                    .map(Integer::valueOf)
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw InputException.of(RUNS, "read", e);
        }
    }

    /** Makes the folder of a new run. Another workbench in the same folder never gets the same number. */
    public int begin() {
        for (int run = numbers().stream().reduce(0, Math::max) + 1; ; run++) {
            try {
                Files.createDirectory(folder.create(RUNS + "/" + run));
                return run;
            } catch (FileAlreadyExistsException taken) {
                // Another workbench took this number, so the next is tried.
            } catch (IOException e) {
                throw InputException.of(RUNS, "write", e);
            }
        }
    }

    public void finish(int run, Entry entry) {
        write(run, ENTRY, entry);
    }

    /** Removes what a run that did not finish has left. */
    public void abandon(int run) {
        FileUtils.deleteQuietly(folder.resolve(RUNS + "/" + run).toFile());
    }

    public Entry entry(int run) {
        return read(run, ENTRY, Entry.class)
                .orElseThrow(() -> new InputException("There is no run " + run + " in " + RUNS + "."));
    }

    /** The score without each of the run's rules, if it has been measured. */
    public Optional<JsonNode> prices(int run) {
        return read(run, PRICES, JsonNode.class);
    }

    public void savePrices(int run, JsonNode prices) {
        write(run, PRICES, prices);
    }

    private void write(int run, String name, Object value) {
        AtomicFile.write(
                folder.resolve(file(run, name)), JSON.valueToTree(value).toPrettyString() + "\n");
    }

    private <T> Optional<T> read(int run, String name, Class<T> type) {
        Path file = folder.resolve(file(run, name));
        try {
            return Files.exists(file) ? Optional.ofNullable(JSON.readValue(file.toFile(), type)) : Optional.empty();
        } catch (IOException e) {
            throw new InputException(file(run, name) + ": this file is damaged. Remove the run's folder.", e);
        }
    }
}
