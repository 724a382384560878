package lamina.engine.compile;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import lamina.table.InputException;
import org.drools.core.impl.RuleBaseFactory;
import org.drools.kiesession.rulebase.InternalKnowledgeBase;
import org.drools.kiesession.rulebase.KnowledgeBaseFactory;
import org.jspecify.annotations.Nullable;
import org.kie.api.KieBaseConfiguration;
import org.kie.api.definition.KiePackage;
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

    private static final AtomicReference<@Nullable Foundation> SPARE = new AtomicReference<>();

    private final List<RuleFile> files;
    private final RuleIndex index;
    private final InternalKnowledgeBase base;
    private final boolean edited;

    public RuleBase(List<RuleFile> files) {
        this.files = List.copyOf(files);
        List<RuleFile> own = files.stream().filter(file -> !file.expert()).toList();
        List<RuleFile> experts = files.stream().filter(RuleFile::expert).toList();
        edited = !own.equals(BuiltInRules.FILES);
        Foundation foundation = edited ? Foundation.of(Snapshot.compile(own)) : Foundation.builtIn();
        Collection<KiePackage> added;
        try {
            index = new RuleIndex(Stream.concat(foundation.rules.stream(), RuleIndex.read(experts).stream())
                    .toList());
            added = experts.isEmpty() ? List.of() : RuleCompiler.compile(experts, true);
        } catch (InputException mistake) {
            if (!edited) {
                SPARE.set(foundation);
            }
            throw mistake;
        }
        base = foundation.base;
        base.addPackages(added);
    }

    /** A knowledge base that has the built-in rules or their copy, and none of the expert's yet. */
    private record Foundation(List<RuleIndex.Entry> rules, InternalKnowledgeBase base) {
        static Foundation builtIn() {
            return Objects.requireNonNullElseGet(SPARE.getAndSet(null), () -> of(Snapshot.load()));
        }

        static Foundation of(Snapshot builtIn) {
            KieBaseConfiguration configuration =
                    RuleBaseFactory.newKnowledgeBaseConfiguration(null, RuleBase.class.getClassLoader());
            configuration.setOption(builtIn.equality());
            // Compiling a condition after some evaluations can change its arithmetic, and costs more than it saves
            // here.
            configuration.setOption(ConstraintJittingThresholdOption.get(-1));
            InternalKnowledgeBase base =
                    KnowledgeBaseFactory.newKnowledgeBase(RuleBaseFactory.newRuleBase(configuration));
            base.addPackages(builtIn.packages());
            return new Foundation(builtIn.rules(), base);
        }
    }

    /** Loads the built-in rules for the next rule base, which is most of its work. For a program that has time to spare. */
    public static void prepare() {
        SPARE.set(Foundation.builtIn());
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
