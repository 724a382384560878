package lamina.engine.compile;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.drools.kiesession.rulebase.InternalKnowledgeBase;
import org.kie.api.KieServices;
import org.kie.api.builder.KieFileSystem;
import org.kie.api.builder.Message;
import org.kie.api.builder.ReleaseId;
import org.kie.api.definition.KiePackage;
import org.kie.api.io.ResourceType;
import org.kie.internal.builder.KnowledgeBuilder;
import org.kie.internal.builder.KnowledgeBuilderFactory;
import org.kie.internal.io.ResourceFactory;

/** Compiles rule files with Drools. The first error ends it. */
final class RuleCompiler {
    static {
        // Compiling a condition after some evaluations can change its arithmetic, and costs more than it saves here.
        System.setProperty("drools.jittingThreshold", "-1");
        System.setProperty("mvel2.disable.jit", "true");
    }

    /** What Drools found wrong, and its line if that is above 0. */
    private record Fault(int line, String message) {}

    private final RuleIndex index;

    RuleCompiler(RuleIndex index) {
        this.index = index;
    }

    /** The built-in rules, or an edited copy, as the knowledge base of kmodule.xml. */
    InternalKnowledgeBase base(List<RuleFile> files) {
        KieServices kie = KieServices.get();
        ReleaseId release = kie.newReleaseId("lamina", "rules-" + UUID.randomUUID(), "1");
        KieFileSystem sources =
                kie.newKieFileSystem().generateAndWritePomXML(release).writeKModuleXML(module());
        Map<String, RuleFile> named = new LinkedHashMap<>();
        files.forEach(file -> named.put(String.format(Locale.ROOT, "lamina/rules/%04d.drl", named.size()), file));
        named.forEach((name, file) -> sources.write("src/main/resources/" + name, bytes(file)));
        for (Message error : kie.newKieBuilder(sources, RuleCompiler.class.getClassLoader())
                .buildAll()
                .getResults()
                .getMessages(Message.Level.ERROR)) {
            String path = String.valueOf(error.getPath()).replace("src/main/resources/", "");
            throw RuleErrors.of(named.getOrDefault(path, files.get(0)), error.getLine(), error.getText(), index);
        }
        InternalKnowledgeBase base =
                (InternalKnowledgeBase) kie.newKieContainer(release, RuleCompiler.class.getClassLoader())
                        .getKieBase();
        kie.getRepository().removeKieModule(release);
        return base;
    }

    /** An expert's files, to be added to a knowledge base. */
    Collection<KiePackage> packages(List<RuleFile> files) {
        if (files.isEmpty()) {
            return List.of();
        }
        KnowledgeBuilder builder = builder();
        for (RuleFile file : files) {
            for (Fault fault : add(builder, file)) {
                throw RuleErrors.of(file, fault.line > 0 ? fault.line : culprit(file, fault), fault.message, index);
            }
        }
        return builder.getKnowledgePackages();
    }

    private static KnowledgeBuilder builder() {
        return KnowledgeBuilderFactory.newKnowledgeBuilder(
                KnowledgeBuilderFactory.newKnowledgeBuilderConfiguration(RuleCompiler.class.getClassLoader()));
    }

    private static List<Fault> add(KnowledgeBuilder builder, RuleFile file) {
        try {
            builder.add(ResourceFactory.newByteArrayResource(bytes(file)), ResourceType.DRL);
        } catch (RuntimeException | StackOverflowError e) {
            return List.of(new Fault(
                    0, e instanceof StackOverflowError ? "it nests too deeply" : String.valueOf(e.getMessage())));
        }
        return builder.getErrors().stream()
                .map(error ->
                        new Fault(Arrays.stream(error.getLines()).findFirst().orElse(0), error.getMessage()))
                .toList();
    }

    /** For a fault with no line: that of the rule which causes it, found by halving the file; or 0 if no rule does. */
    private int culprit(RuleFile file, Fault fault) {
        List<RuleIndex.Entry> rules = index.entries().stream()
                .filter(rule -> rule.place().file().equals(file.path()))
                .toList();
        int sound = -1;
        int broken = rules.size();
        while (broken - sound > 1) {
            int middle = (sound + broken) / 2;
            String before = file.text()
                    .substring(
                            0, file.text().lastIndexOf(rules.get(middle).text().text()));
            if (add(builder(), new RuleFile(file.path(), before, true)).contains(fault)) {
                broken = middle;
            } else {
                sound = middle;
            }
        }
        return sound < 0 ? 0 : rules.get(sound).place().line();
    }

    private static byte[] bytes(RuleFile file) {
        return RuleSource.compilable(file).getBytes(StandardCharsets.UTF_8);
    }

    static byte[] module() {
        try (InputStream module = RuleCompiler.class.getResourceAsStream("/lamina/kmodule/kmodule.xml")) {
            return Objects.requireNonNull(module).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
