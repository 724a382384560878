import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Makes the Python wheel from src/python and the package, so that building it needs no Python. Arguments: the version, and the build's folder. */
public final class Wheel {
    private static final Path SOURCE = Path.of("src", "python");
    /** The rest of the package is the jars and their notices. */
    private static final Pattern LEFT_OUT = Pattern.compile("(bin|docs|domains)/.*|README.md|CHANGELOG.md");

    private final ZipOutputStream zip;
    private final StringBuilder record = new StringBuilder();

    private Wheel(ZipOutputStream zip) {
        this.zip = zip;
    }

    public static void main(String[] args) throws IOException {
        String version = args[0].replace("-SNAPSHOT", ".dev0");
        Path folder = Path.of(args[1]);
        try (ZipOutputStream zip =
                new ZipOutputStream(Files.newOutputStream(folder.resolve("lamina-" + version + "-py3-none-any.whl")))) {
            Wheel wheel = new Wheel(zip);
            wheel.addModules();
            wheel.addProgram(folder.resolve("lamina-" + args[0] + ".tar.gz"));
            wheel.addMetadata(version);
        }
    }

    private void addModules() throws IOException {
        try (Stream<Path> files = Files.list(SOURCE.resolve("lamina"))) {
            List<Path> modules = files.filter(file -> file.toString().matches(".*\\.(py|typed)"))
                    .sorted()
                    .toList();
            for (Path module : modules) {
                add("lamina/" + module.getFileName(), Files.readAllBytes(module));
            }
        }
    }

    private void addProgram(Path archive) throws IOException {
        try (TarArchiveInputStream tar = new TarArchiveInputStream(new GZIPInputStream(Files.newInputStream(archive)))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                String name = entry.getName().substring(entry.getName().indexOf('/') + 1);
                if (entry.isFile() && !LEFT_OUT.matcher(name).matches()) {
                    add("lamina/program/" + name, tar.readAllBytes());
                }
            }
        }
    }

    private void addMetadata(String version) throws IOException {
        String folder = "lamina-" + version + ".dist-info/";
        add(folder + "METADATA", Files.readString(SOURCE.resolve("METADATA")).replace("${version}", version));
        add(folder + "WHEEL", "Wheel-Version: 1.0\nGenerator: lamina\nRoot-Is-Purelib: true\nTag: py3-none-any\n");
        add(folder + "RECORD", record + folder + "RECORD,,\n");
    }

    private void add(String name, String text) throws IOException {
        add(name, text.getBytes(StandardCharsets.UTF_8));
    }

    private void add(String name, byte[] content) throws IOException {
        zip.setLevel(name.endsWith(".jar") ? 0 : -1);
        zip.putNextEntry(new ZipEntry(name));
        zip.write(content);
        String hash = Base64.getUrlEncoder().withoutPadding().encodeToString(DigestUtils.sha256(content));
        record.append('"' + name + "\",sha256=" + hash + "," + content.length + "\n");
    }
}
