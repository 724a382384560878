package lamina.workbench;

import static lamina.workbench.Routes.field;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import lamina.table.InputException;
import lamina.workbench.folder.BuiltInCopy;
import lamina.workbench.folder.DataFiles;
import lamina.workbench.folder.Denial;
import lamina.workbench.folder.Folder;
import lamina.workbench.folder.Recipe;
import lamina.workbench.folder.Recipes;
import lamina.workbench.folder.RunHistory;
import lamina.workbench.folder.TextFiles;

/** The calls that read and write the folder. Nothing is remembered between them: the files are the state. */
final class FileCalls {
    /**
     * All that the page shows of the folder.
     *
     * @param version that of the settings
     * @param rules the expert's rule files
     * @param edited for each file of the copy of the built-in rules, whether it differs
     * @param problems what is wrong with the settings or with a run's files
     */
    record State(
            Recipe recipe,
            String version,
            String command,
            Map<String, String> fingerprints,
            List<String> rules,
            Map<String, Boolean> edited,
            List<Listed> runs,
            List<String> problems) {}

    /**
     * A line in the list of runs.
     *
     * @param changed the files that have changed since, so that its command would now give another model
     */
    record Listed(int number, String time, Recipe recipe, String command, JsonNode summary, List<String> changed) {}

    private final Folder folder;
    private final TextFiles files;
    private final Recipes recipes;
    private final RunHistory runs;

    FileCalls(Folder folder, TextFiles files, Recipes recipes, RunHistory runs) {
        this.folder = folder;
        this.files = files;
        this.recipes = recipes;
        this.runs = runs;
    }

    Map<String, Function<JsonNode, Object>> calls() {
        return Map.of(
                "state", request -> state(),
                "contents", request -> new DataFiles(folder).contents(),
                "choose",
                        request -> {
                            recipes.choose(List.of(field(request, "data", String[].class)), version(request));
                            return state();
                        },
                "recipe", request -> use(field(request, "recipe", Recipe.class), request),
                "copy", request -> use(BuiltInCopy.inUse(folder, recipes.read().current()), request),
                "read", request -> files.read(ruleFile(request)),
                "write",
                        request -> Map.of(
                                "version",
                                files.write(
                                        ruleFile(request), field(request, "text", String.class), version(request))));
    }

    private static String version(JsonNode request) {
        return field(request, "version", String.class);
    }

    private State use(Recipe recipe, JsonNode request) {
        recipes.use(recipe, version(request));
        return state();
    }

    private String ruleFile(JsonNode request) {
        String name = field(request, "path", String.class);
        if (!recipes.editable(name)) {
            throw new Denial(
                    Denial.Reason.FORBIDDEN, name + ": the workbench edits only rule files, whose names end in .drl.");
        }
        return name;
    }

    private State state() {
        Recipes.Saved saved = recipes.read();
        Recipe recipe = saved.current();
        List<String> problems = new ArrayList<>();
        List<Listed> listed = listed(problems);
        try {
            return new State(
                    recipe,
                    saved.version(),
                    recipe.command(),
                    recipes.fingerprints(recipes.check(recipe)),
                    recipes.expertFiles(recipe),
                    BuiltInCopy.edited(folder, files, recipe),
                    listed,
                    problems);
        } catch (InputException e) {
            problems.add(String.valueOf(e.getMessage()));
            return new State(
                    recipe, saved.version(), recipe.command(), Map.of(), List.of(), Map.of(), listed, problems);
        }
    }

    private List<Listed> listed(List<String> problems) {
        Map<Recipe, Map<String, String>> now = new HashMap<>();
        List<Listed> listed = new ArrayList<>();
        for (int number : runs.finished()) {
            try {
                RunHistory.Entry run = runs.entry(number);
                Map<String, String> present = now.computeIfAbsent(run.recipe(), this::reachable);
                List<String> changed = Stream.concat(run.fingerprints().keySet().stream(), present.keySet().stream())
                        .distinct()
                        .filter(name -> !Objects.equals(run.fingerprints().get(name), present.get(name)))
                        .toList();
                listed.add(new Listed(
                        number, run.time(), run.recipe(), run.recipe().command(), run.summary(), changed));
            } catch (InputException e) {
                problems.add(String.valueOf(e.getMessage()));
            }
        }
        return listed;
    }

    /** An earlier start may have named files that this one may not touch. Nothing is then known of them. */
    private Map<String, String> reachable(Recipe recipe) {
        try {
            return recipes.fingerprints(recipe);
        } catch (Denial outside) {
            return Map.of();
        }
    }
}
