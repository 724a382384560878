package lamina.workbench;

import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import lamina.engine.compile.FactTypes;
import lamina.engine.compile.Phases;
import lamina.workbench.folder.BuiltInCopy;
import lamina.workbench.folder.DataFiles;
import lamina.workbench.folder.LearnOption;

/**
 * What does not change while the workbench runs. The page has no list of its own of options, exports, facts or settings.
 *
 * @param named the files and folders on the command line
 * @param inserted the facts that a consequence may insert, each with the parts that make it
 * @param matched the facts that a condition may match, each with its fields
 * @param opening the phases before the first round
 * @param builtIn the text of each built-in rule file
 */
record Vocabulary(
        String folder,
        Set<String> named,
        long mostUploadBytes,
        List<LearnOption> options,
        List<List<String>> exports,
        List<Fact> inserted,
        List<Fact> matched,
        List<String> settings,
        List<String> opening,
        Map<String, String> builtIn) {
    private static final Pattern DEFAULT = Pattern.compile("new Default\\(\"([^\"]+)\"");

    record Fact(String name, List<String> fields) {}

    static Vocabulary of(Workbench.Setup setup) {
        Map<String, String> builtIn = BuiltInCopy.originals();
        return new Vocabulary(
                setup.folder().toAbsolutePath().toString(),
                setup.named(),
                DataFiles.MOST_UPLOAD_BYTES,
                setup.options(),
                setup.exports(),
                FactTypes.INSERTED.stream()
                        .map(type -> new Fact(
                                type.getSimpleName(),
                                Arrays.stream(type.getRecordComponents())
                                        .map(RecordComponent::getName)
                                        .toList()))
                        .toList(),
                FactTypes.MATCHED.stream()
                        .map(type -> new Fact(type.getSimpleName(), FactTypes.fields(type)))
                        .toList(),
                builtIn.values().stream()
                        .flatMap(text -> DEFAULT.matcher(text).results())
                        .map(found -> found.group(1))
                        .distinct()
                        .sorted()
                        .toList(),
                Phases.OPENING,
                builtIn);
    }
}
