package lamina.workbench.folder;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.table.InputException;
import lamina.table.Names;

/** The file of settings: the recipe in use, and then the last one for each other table. */
public final class Recipes {
    private static final String FILE = Folder.OWN + "/settings.json";
    private static final ObjectMapper JSON = new ObjectMapper();

    /** All the recipes, and the version of their file. */
    public record Saved(List<Recipe> all, String version) {
        public Recipe current() {
            return all.isEmpty() ? Recipe.EMPTY : all.get(0);
        }

        /** The last recipe for these data, or a new one. */
        public Recipe of(List<String> data) {
            return all.stream()
                    .filter(recipe -> recipe.data().equals(data))
                    .findFirst()
                    .orElseGet(() -> new Recipe(data, Map.of()));
        }
    }

    private final Folder folder;
    private final TextFiles files;
    private final Fingerprints fingerprints = new Fingerprints();
    private final List<LearnOption> options;

    public Recipes(Folder folder, TextFiles files, List<LearnOption> options) {
        this.folder = folder;
        this.files = files;
        this.options = List.copyOf(options);
    }

    public Saved read() {
        TextFiles.Version file = files.read(FILE);
        try {
            return new Saved(
                    file.text().isBlank() ? List.of() : List.of(JSON.readValue(file.text(), Recipe[].class)),
                    file.version());
        } catch (JsonProcessingException e) {
            throw new InputException(
                    FILE + ": these are not the workbench's settings. Undo the last edit to the file, or remove it.",
                    e);
        }
    }

    /** Makes a recipe the one in use, in place of a version of the settings. */
    public void use(Recipe recipe, String replaced) {
        check(recipe);
        List<Recipe> all = new ArrayList<>(List.of(recipe));
        read().all().stream()
                .filter(other ->
                        !other.data().equals(recipe.data()) && !other.data().isEmpty())
                .forEach(all::add);
        try {
            files.write(FILE, JSON.writerWithDefaultPrettyPrinter().writeValueAsString(all) + "\n", replaced);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Lays the command line over what was saved for its data, or else over the recipe in use. */
    public void open(Recipe given) {
        Saved saved = read();
        Set<String> repeated = options.stream()
                .filter(LearnOption::repeated)
                .map(LearnOption::name)
                .collect(Collectors.toSet());
        Recipe recipe = (given.data().isEmpty() ? saved.current() : saved.of(given.data())).overlaid(given, repeated);
        if (!recipe.equals(saved.current())) {
            use(recipe, saved.version());
        }
    }

    /** Turns to other data, with their last recipe. Options that were given before there were any data are kept. */
    public void choose(List<String> data, String replaced) {
        Saved saved = read();
        Recipe last = saved.of(data);
        use(saved.current().data().isEmpty() ? last.overlaid(saved.current(), Set.of()) : last, replaced);
    }

    /** Refuses a recipe with an option that {@code learn} lacks, or with a file that the workbench may not touch. */
    public Recipe check(Recipe recipe) {
        for (String file : dataFiles(recipe).toList()) {
            if (Files.exists(folder.resolve(file)) && !Files.isRegularFile(folder.resolve(file))) {
                throw new InputException(file + ": this is not a plain file. Choose a data file.");
            }
        }
        recipe.options().forEach((name, values) -> {
            LearnOption option = options.stream()
                    .filter(known -> known.name().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new InputException("learn has no option " + Names.quote(name) + "."));
            if (option.label().isEmpty()
                    ? !values.isEmpty()
                    : values.isEmpty() || (values.size() > 1 && !option.repeated())) {
                throw new InputException(name + " cannot have " + Names.count(values.size(), "value") + ".");
            } else if (option.file()) {
                values.forEach(folder::resolve);
            }
        });
        ruleFiles(recipe);
        return recipe;
    }

    /** The recipe without its rules and its output: all that reading the data depends on. */
    public Recipe withoutFiles(Recipe recipe) {
        return recipe.without(name -> options.stream()
                .anyMatch(option -> option.file() && option.name().equals(name)));
    }

    /** The expert's rule files, in the order in which learning reads them. */
    public List<String> expertFiles(Recipe recipe) {
        return Stream.concat(
                        recipe.values(Recipe.DOMAIN).stream().flatMap(domain -> folder.ruleFiles(domain, 1).stream()),
                        recipe.values(Recipe.RULES).stream())
                .distinct()
                .toList();
    }

    /** The files of the edited copy of the built-in rules, if there is one, and then the expert's. */
    private List<String> ruleFiles(Recipe recipe) {
        return Stream.concat(
                        recipe.values(Recipe.RULEBASE).stream()
                                .flatMap(copy -> folder.ruleFiles(copy, Integer.MAX_VALUE).stream()),
                        expertFiles(recipe).stream())
                .toList();
    }

    private Stream<String> dataFiles(Recipe recipe) {
        return recipe.data().stream().flatMap(table -> folder.dataFiles(table).stream());
    }

    /** The fingerprint of each file that the recipe reads, by its name. */
    public Map<String, String> fingerprints(Recipe recipe) {
        Map<String, String> found = new LinkedHashMap<>();
        Stream.concat(dataFiles(recipe), ruleFiles(recipe).stream())
                .forEach(name -> found.put(name, fingerprints.of(folder.resolve(name))));
        return found;
    }

    /** Whether the page may edit a file. */
    public boolean editable(String name) {
        return Folder.holdsRules(name) || read().current().values(Recipe.RULES).contains(name);
    }
}
