package lamina.engine.compile;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectOutput;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import lamina.model.provenance.RulePlace;
import lamina.model.provenance.RuleRecord;
import org.apache.commons.io.IOUtils;
import org.drools.base.common.DroolsObjectInputStream;
import org.drools.base.common.DroolsObjectOutputStream;
import org.drools.compiler.kproject.models.KieModuleModelImpl;
import org.jspecify.annotations.Nullable;
import org.kie.api.builder.model.KieBaseModel;
import org.kie.api.conf.EqualityBehaviorOption;
import org.kie.api.definition.KiePackage;

/** The built-in rules or a copy of them, compiled. The build stores the built-in ones, since compiling them would be most of a small run. */
public record Snapshot(List<RuleIndex.Entry> rules, EqualityBehaviorOption equality, Collection<KiePackage> packages) {
    private static final String RESOURCE = "lamina/engine/compile/rules.bin";
    private static final ClassLoader LOADER = Snapshot.class.getClassLoader();
    private static final URL MODULE = Objects.requireNonNull(LOADER.getResource("lamina/kmodule/kmodule.xml"));
    private static byte @Nullable [] stored;

    /** Run by the build, with the folder of classes. */
    public static void main(String[] args) throws IOException {
        Files.write(Path.of(args[0], RESOURCE), write());
    }

    static Snapshot compile(List<RuleFile> files) {
        KieBaseModel module =
                KieModuleModelImpl.fromXML(MODULE).getKieBaseModels().get("lamina");
        return new Snapshot(
                new RuleIndex(RuleIndex.read(files)).entries(),
                Objects.requireNonNull(module).getEqualsBehavior(),
                RuleCompiler.compile(files, true));
    }

    /** A new instance of the built-in rules. */
    static Snapshot load() {
        try (ObjectInput in = open(bytes())) {
            in.readInt();
            return new Snapshot(
                    Stream.of((String[][]) in.readObject())
                            .map(row -> new RuleIndex.Entry(
                                    new RuleRecord.Text(
                                            new RulePlace(row[0], row[1], Integer.parseInt(row[2])), row[3]),
                                    row[4],
                                    false,
                                    List.of()))
                            .toList(),
                    (EqualityBehaviorOption) in.readObject(),
                    List.of((KiePackage[]) in.readObject()));
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("the compiled rules cannot be read", e);
        }
    }

    private static byte[] write() throws IOException {
        Snapshot snapshot = compile(BuiltInRules.FILES);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutput out = new DroolsObjectOutputStream(bytes)) {
            out.writeInt(sources());
            out.writeObject(snapshot.rules.stream()
                    .map(rule -> new String[] {
                        rule.place().name(),
                        rule.place().file(),
                        Integer.toString(rule.place().line()),
                        rule.text().text(),
                        rule.phase()
                    })
                    .toArray(String[][]::new));
            out.writeObject(snapshot.equality);
            out.writeObject(snapshot.packages.toArray(KiePackage[]::new));
        }
        return bytes.toByteArray();
    }

    /** From lamina's own jar, and never from a user's file. Classes that have not been packaged compile them once. */
    private static synchronized byte[] bytes() throws IOException {
        if (stored == null) {
            URL resource = LOADER.getResource(RESOURCE);
            byte[] bytes = resource == null ? null : IOUtils.toByteArray(resource);
            stored = bytes != null && open(bytes).readInt() == sources() ? bytes : write();
        }
        return stored;
    }

    private static ObjectInput open(byte[] bytes) throws IOException {
        return new DroolsObjectInputStream(new ByteArrayInputStream(bytes), LOADER);
    }

    /** A hash of what the stored rules are made from. */
    private static int sources() throws IOException {
        return Objects.hash(Arrays.hashCode(IOUtils.toByteArray(MODULE)), BuiltInRules.FILES.toString());
    }
}
