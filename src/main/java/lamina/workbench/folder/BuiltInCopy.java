package lamina.workbench.folder;

import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import lamina.engine.compile.BuiltInRules;
import lamina.engine.compile.RuleFile;

/** The built-in rules, and the copy of them in the folder that the page edits. */
public final class BuiltInCopy {
    /** Where a new copy goes. */
    public static final String FOLDER = "my-rules";

    private BuiltInCopy() {}

    /** The text of each built-in file, by its name within a copy. */
    public static Map<String, String> originals() {
        Map<String, String> texts = new LinkedHashMap<>();
        for (RuleFile file : BuiltInRules.FILES) {
            texts.put(file.path().substring(file.path().indexOf('/') + 1), file.text());
        }
        return texts;
    }

    /** The same recipe with a copy in use. One from an earlier day is taken as it is, with its edits. */
    public static Recipe inUse(Folder folder, Recipe recipe) {
        if (!recipe.values(Recipe.RULEBASE).isEmpty()) {
            return recipe;
        }
        if (folder.ruleFiles(FOLDER, Integer.MAX_VALUE).isEmpty()
                || !Files.exists(folder.resolve(FOLDER + "/version.drl"))) {
            originals().keySet().forEach(name -> folder.resolve(Folder.in(FOLDER, name)));
            BuiltInRules.writeCopy(folder.resolve(FOLDER));
        }
        return recipe.with(Recipe.RULEBASE, List.of(FOLDER));
    }

    /** For each file of the recipe's copy, whether it differs from the built-in one, or has none. */
    public static Map<String, Boolean> edited(Folder folder, TextFiles files, Recipe recipe) {
        Map<String, String> originals = originals();
        Map<String, Boolean> edited = new LinkedHashMap<>();
        for (String copy : recipe.values(Recipe.RULEBASE)) {
            originals.keySet().forEach(name -> edited.put(name, true));
            for (String file : folder.ruleFiles(copy, Integer.MAX_VALUE)) {
                String name = file.substring(Folder.in(copy, "").length());
                edited.put(name, !files.read(file).text().replace("\r\n", "\n").equals(originals.get(name)));
            }
        }
        return edited;
    }
}
