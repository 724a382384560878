package lamina.engine.compile;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.drools.kiesession.rulebase.InternalKnowledgeBase;
import org.kie.api.definition.KiePackage;
import org.kie.api.definition.rule.Rule;
import org.kie.api.runtime.KieSession;

/** Rule files, compiled into the knowledge base of kmodule/kmodule.xml. Any number of threads may open sessions on it. */
public final class RuleBase {
    private final List<RuleFile> files;
    private final RuleIndex index;
    private final InternalKnowledgeBase base;
    private final boolean edited;

    public RuleBase(List<RuleFile> files) {
        this.files = List.copyOf(files);
        index = new RuleIndex(files);
        RuleCompiler compilation = new RuleCompiler(index);
        List<RuleFile> own = files.stream().filter(file -> !file.expert()).toList();
        Collection<KiePackage> experts =
                compilation.packages(files.stream().filter(RuleFile::expert).toList());
        edited = !Snapshot.covers(own);
        base = edited ? compilation.base(own) : Snapshot.load();
        base.addPackages(experts);
        Set<String> compiled = base.getKiePackages().stream()
                .flatMap(rules -> rules.getRules().stream())
                .map(Rule::getName)
                .collect(Collectors.toSet());
        for (RuleIndex.Entry entry : index.entries()) {
            if (!compiled.contains(entry.place().name())) {
                throw entry.refusal(
                        List.of(), "this was not read as a rule. Look for a missing `end` or a stray word above it.");
            }
        }
    }

    public List<RuleFile> files() {
        return files;
    }

    public RuleIndex index() {
        return index;
    }

    public KieSession newSession() {
        return base.newKieSession();
    }

    /** Whether the built-in rules have been edited, so that a failure in them is not lamina's own. */
    public boolean edited() {
        return edited;
    }
}
