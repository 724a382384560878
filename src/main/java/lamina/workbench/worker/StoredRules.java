package lamina.workbench.worker;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import lamina.engine.compile.BuiltInRules;
import lamina.engine.compile.RuleFile;
import lamina.model.Model;
import lamina.model.provenance.RuleRecord;
import lamina.table.AtomicFile;
import lamina.table.InputException;

/** Copies of the rule files that a run was learned with, so that questions about it survive later edits. */
final class StoredRules {
    private StoredRules() {}

    /** Writes all but the built-in ones. */
    static void write(List<RuleFile> files, Job.Stored run) {
        for (RuleFile file : files) {
            if (!BuiltInRules.FILES.contains(file)) {
                try {
                    Files.createDirectories(Path.of(run.rules()));
                } catch (IOException e) {
                    throw InputException.of(run.rules(), "write", e);
                }
                AtomicFile.write(copy(run, file.record()), file.text());
            }
        }
    }

    /** All the files that the model names, in its order. */
    static List<RuleFile> read(Model model, Job.Stored run) {
        List<RuleFile> files = new ArrayList<>();
        for (RuleRecord.File named : model.provenance().rules().files()) {
            Path copy = copy(run, named);
            RuleFile file = Files.isRegularFile(copy, LinkOption.NOFOLLOW_LINKS)
                    ? new RuleFile(named.path(), RuleFile.read(copy).text(), named.expert())
                    : BuiltInRules.FILES.stream()
                            .filter(builtIn -> builtIn.path().equals(named.path()))
                            .findFirst()
                            .orElse(null);
            if (file == null || !file.record().equals(named)) {
                throw new InputException(named.path() + " is no longer at hand as it was for this run:"
                        + " another version of lamina learned it, or its copy was changed. Learn again.");
            }
            files.add(file);
        }
        return files;
    }

    /** Two files may have one name, so a part of the hash goes with it. */
    private static Path copy(Job.Stored run, RuleRecord.File file) {
        String name = file.hash().substring(0, Math.min(8, file.hash().length())) + "-"
                + file.path().substring(file.path().lastIndexOf('/') + 1);
        return Path.of(run.rules(), name.replaceAll("[^\\p{L}\\p{N}._-]", "_"));
    }
}
