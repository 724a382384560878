package lamina.engine.compile;

import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.drools.core.impl.RuleBaseFactory;
import org.drools.kiesession.rulebase.InternalKnowledgeBase;
import org.drools.kiesession.rulebase.KnowledgeBaseFactory;
import org.kie.api.KieBaseConfiguration;
import org.kie.api.runtime.KieSession;
import org.kie.internal.conf.ConstraintJittingThresholdOption;
import org.mvel2.optimizers.OptimizerFactory;

/**
 * Rule files, compiled into the knowledge base of kmodule/kmodule.xml. Any number of threads may open sessions on it, and
 * it shares no rule and no declared type with another.
 */
public final class RuleBase {
    /** MVEL logs a stack trace for some of the mistakes that it also reports. */
    private static final Logger MVEL_LOG = Logger.getLogger("org.mvel2");

    static {
        MVEL_LOG.setLevel(Level.OFF);
        // Drools makes the same choice, but only once it has compiled a rule.
        OptimizerFactory.setDefaultOptimizer(OptimizerFactory.SAFE_REFLECTIVE);
    }

    private final List<RuleFile> files;
    private final RuleIndex index;
    private final InternalKnowledgeBase base;
    private final boolean edited;

    public RuleBase(List<RuleFile> files) {
        this.files = List.copyOf(files);
        List<RuleFile> own = files.stream().filter(file -> !file.expert()).toList();
        List<RuleFile> experts = files.stream().filter(RuleFile::expert).toList();
        edited = !own.equals(BuiltInRules.FILES);
        Snapshot builtIn = edited ? Snapshot.compile(own) : Snapshot.load();
        index = new RuleIndex(Stream.concat(builtIn.rules().stream(), RuleIndex.read(experts).stream())
                .toList());
        KieBaseConfiguration configuration =
                RuleBaseFactory.newKnowledgeBaseConfiguration(null, RuleBase.class.getClassLoader());
        configuration.setOption(builtIn.equality());
        // Compiling a condition after some evaluations can change its arithmetic, and costs more than it saves here.
        configuration.setOption(ConstraintJittingThresholdOption.get(-1));
        base = KnowledgeBaseFactory.newKnowledgeBase(RuleBaseFactory.newRuleBase(configuration));
        base.addPackages(builtIn.packages());
        base.addPackages(experts.isEmpty() ? List.of() : RuleCompiler.compile(experts, true));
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

    /** Whether a copy stands in for the built-in rules, so that a failure in them is not lamina's own. */
    public boolean edited() {
        return edited;
    }
}
