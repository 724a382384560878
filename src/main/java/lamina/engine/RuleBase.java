package lamina.engine;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import lamina.table.InputException;
import org.kie.api.KieServices;
import org.kie.api.builder.KieFileSystem;
import org.kie.api.builder.Message;
import org.kie.api.builder.ReleaseId;
import org.kie.api.runtime.KieContainer;

/** Rule files, compiled into the knowledge base of kmodule/kmodule.xml. Any number of threads may open sessions on it. */
public final class RuleBase {
    static {
        // Compiling a condition after some evaluations can change its arithmetic, and costs more than it saves here.
        System.setProperty("drools.jittingThreshold", "-1");
        System.setProperty("mvel2.disable.jit", "true");
    }

    private final List<RuleFile> files;
    private final RuleIndex index;
    private final KieContainer container;

    public RuleBase(List<RuleFile> files) {
        this.files = List.copyOf(files);
        this.index = new RuleIndex(files);
        KieServices kie = KieServices.get();
        ReleaseId release = kie.newReleaseId("lamina", "rules-" + UUID.randomUUID(), "1");
        KieFileSystem sources =
                kie.newKieFileSystem().generateAndWritePomXML(release).writeKModuleXML(module());
        for (int i = 0; i < files.size(); i++) {
            sources.write(resource(i), (RuleIndex.HEADER + files.get(i).text()).getBytes(StandardCharsets.UTF_8));
        }
        List<Message> errors = kie.newKieBuilder(sources, RuleBase.class.getClassLoader())
                .buildAll()
                .getResults()
                .getMessages(Message.Level.ERROR);
        if (!errors.isEmpty()) {
            Message error = errors.get(0);
            String path = IntStream.range(0, files.size())
                    .filter(i -> resource(i).endsWith(String.valueOf(error.getPath())))
                    .mapToObj(i -> files.get(i).path())
                    .findFirst()
                    .orElse("the rules");
            throw new InputException(path + ":" + error.getLine() + ": " + error.getText());
        }
        container = kie.newKieContainer(release, RuleBase.class.getClassLoader());
        container.getKieBase();
        kie.getRepository().removeKieModule(release);
    }

    private static String resource(int file) {
        return String.format(Locale.ROOT, "src/main/resources/lamina/rules/%04d.drl", file);
    }

    private static byte[] module() {
        try (InputStream module = RuleBase.class.getResourceAsStream("/lamina/kmodule/kmodule.xml")) {
            return Objects.requireNonNull(module).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public List<RuleFile> files() {
        return files;
    }

    public RuleIndex index() {
        return index;
    }

    public Session open() {
        return new Session(container.getKieBase().newKieSession(), index);
    }
}
