package lamina.engine.compile;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInput;
import java.io.ObjectOutput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.drools.base.common.DroolsObjectInputStream;
import org.drools.base.common.DroolsObjectOutputStream;
import org.drools.core.impl.RuleBaseFactory;
import org.drools.kiesession.rulebase.InternalKnowledgeBase;
import org.drools.kiesession.rulebase.KnowledgeBaseFactory;
import org.jspecify.annotations.Nullable;
import org.kie.api.KieBaseConfiguration;
import org.kie.api.conf.EqualityBehaviorOption;
import org.kie.api.definition.KiePackage;

/** The built-in rules, compiled when lamina is packaged, since compiling them would be most of a small run. */
public final class Snapshot {
    private static final String RESOURCE = "lamina/engine/compile/rules.bin";
    private static final ClassLoader LOADER = Snapshot.class.getClassLoader();
    private static final List<RuleFile> FILES = RuleFile.builtIn();
    private static final String KEY = Arrays.hashCode(RuleCompiler.module()) + hashes(FILES);
    private static byte @Nullable [] compiled;

    private Snapshot() {}

    /** Run by the build, with the folder of classes. */
    public static void main(String[] args) throws IOException {
        Files.write(Path.of(args[0], RESOURCE), compile());
    }

    /** Whether these are the built-in rules, or an unchanged copy. */
    static boolean covers(List<RuleFile> files) {
        return hashes(files).equals(hashes(FILES));
    }

    /** A new knowledge base of the built-in rules. */
    static InternalKnowledgeBase load() {
        KieBaseConfiguration configuration = RuleBaseFactory.newKnowledgeBaseConfiguration(null, LOADER);
        try (ObjectInput in = new DroolsObjectInputStream(new ByteArrayInputStream(bytes()), LOADER)) {
            in.readUTF();
            configuration.setOption((EqualityBehaviorOption) in.readObject());
            InternalKnowledgeBase base =
                    KnowledgeBaseFactory.newKnowledgeBase(RuleBaseFactory.newRuleBase(configuration));
            base.addPackages(List.of((KiePackage[]) in.readObject()));
            return base;
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("the compiled rules cannot be read", e);
        }
    }

    /** From lamina's own jar, and never from a user's file. Classes that have not been packaged compile them once. */
    private static synchronized byte[] bytes() throws IOException {
        if (compiled == null) {
            try (InputStream stored = LOADER.getResourceAsStream(RESOURCE)) {
                byte[] bytes = stored == null ? null : stored.readAllBytes();
                compiled = bytes != null
                                && new DroolsObjectInputStream(new ByteArrayInputStream(bytes), LOADER)
                                        .readUTF()
                                        .equals(KEY)
                        ? bytes
                        : compile();
            }
        }
        return compiled;
    }

    @SuppressWarnings("unchecked") // Drools declares the option's key without its type.
    private static byte[] compile() throws IOException {
        InternalKnowledgeBase base = new RuleCompiler(new RuleIndex(FILES)).base(FILES);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutput out = new DroolsObjectOutputStream(bytes)) {
            out.writeUTF(KEY);
            out.writeObject(base.getConfiguration().getOption(EqualityBehaviorOption.KEY));
            out.writeObject(base.getKiePackages().toArray(KiePackage[]::new));
        }
        return bytes.toByteArray();
    }

    private static String hashes(List<RuleFile> files) {
        return files.stream().map(file -> file.record().hash()).collect(Collectors.joining());
    }
}
