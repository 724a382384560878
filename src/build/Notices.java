import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Writes the notices and licences of the libraries that the package ships, and fails if one has none. Arguments: the file
 * to write, and the runtime class path.
 */
public final class Notices {
    private static final Path TEXTS = Path.of("src", "build", "licenses");
    private static final Path LIST = TEXTS.resolve("libraries.tsv");
    private static final Pattern LEGAL =
            Pattern.compile("(?i)(?!.*\\.class$)(.*/)?[^/]*(licen[sc]e|notice|copying|about\\.html)[^/]*");
    /** Tells the terms of a licence from a note that only points to them. */
    private static final Pattern TERMS = Pattern.compile("(?i)warrant(y|ies)|public domain");

    private record Library(String jars, String name, String licence, String source, List<String> texts) {
        static Library of(String line) {
            String[] cells = line.split("\t", -1);
            return new Library(
                    cells[0], cells[1], cells[2], cells[3], cells.length > 4 ? List.of(cells[4].split(" ")) : List.of());
        }

        boolean has(Path jar) {
            return jar.getFileName().toString().matches("(?:" + jars + ")-\\d.*\\.jar");
        }
    }

    /** Each different text, with its number. */
    private final Map<String, Integer> texts = new LinkedHashMap<>();

    private final StringBuilder list = new StringBuilder(
            "lamina ships the libraries below, unchanged, in lib/. Their licences and notices follow the list.\n");
    private final List<String> problems = new ArrayList<>();

    public static void main(String[] args) throws IOException {
        List<Path> jars = Stream.of(args[1].split(File.pathSeparator))
                .filter(entry -> entry.endsWith(".jar"))
                .map(Path::of)
                .toList();
        List<Library> libraries = Files.readAllLines(LIST).stream()
                .filter(line -> !line.startsWith("#"))
                .map(Library::of)
                .toList();
        Notices notices = new Notices();
        for (Library library : libraries) {
            notices.add(library, jars.stream().filter(library::has).toList());
        }
        jars.stream()
                .filter(jar -> libraries.stream().noneMatch(library -> library.has(jar)))
                .forEach(jar -> notices.problems.add(jar.getFileName() + " is shipped, but not listed. Add its licence."));
        if (!notices.problems.isEmpty()) {
            notices.problems.forEach(problem -> System.err.println(LIST + ": " + problem));
            System.exit(1);
        }
        Files.writeString(Path.of(args[0]), notices.text());
    }

    private void add(Library library, List<Path> jars) throws IOException {
        List<String> own = new ArrayList<>();
        for (String name : library.texts) {
            own.add(Files.readString(TEXTS.resolve(name + ".txt")));
        }
        list.append("\n%s\n  Licence: %s\n  Source: %s\n".formatted(library.name, library.licence, library.source));
        if (jars.isEmpty()) {
            problems.add(library.name + " is no longer shipped. Remove its line.");
        }
        for (Path jar : jars) {
            List<String> all = Stream.concat(own.stream(), inside(jar).stream()).toList();
            if (all.stream().noneMatch(TERMS.asPredicate())) {
                problems.add(jar.getFileName() + " holds no licence. Put its text in " + TEXTS + ", and name it here.");
            }
            List<String> numbers = all.stream()
                    .map(text -> text.replace("\r\n", "\n").strip())
                    .map(text -> "[" + texts.computeIfAbsent(text, unused -> texts.size() + 1) + "]")
                    .distinct()
                    .toList();
            list.append("  ").append(jar.getFileName()).append(": ").append(String.join(" ", numbers)).append('\n');
        }
    }

    private static List<String> inside(Path jar) throws IOException {
        List<String> found = new ArrayList<>();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (LEGAL.matcher(entry.getName()).matches()) {
                    found.add(new String(zip.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8));
                }
            }
        }
        return found;
    }

    private String text() {
        StringBuilder all = new StringBuilder(list);
        texts.forEach((text, number) -> all.append("\n\n%s [%d]\n\n%s\n".formatted("=".repeat(72), number, text)));
        return all.toString();
    }
}
