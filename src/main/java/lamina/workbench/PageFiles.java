package lamina.workbench;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page's own files and its editor's, from the class path. */
final class PageFiles {
    private static final Pattern NAME = Pattern.compile("(?:codemirror/([a-z/-]+)|[a-z-]+)\\.(html|js|css|svg)");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

    /** A file's media type and its bytes. */
    record File(String type, byte[] bytes) {}

    private PageFiles() {}

    static Optional<File> find(String path) throws IOException {
        Matcher name = NAME.matcher(path.isEmpty() ? "index.html" : path);
        if (!name.matches()) {
            return Optional.empty();
        }
        String resource = name.group(1) == null
                ? "page/" + name.group()
                : "/META-INF/resources/webjars/codemirror/" + editorVersion() + "/" + name.group(1) + "."
                        + name.group(2);
        try (InputStream in = PageFiles.class.getResourceAsStream(resource)) {
            return in == null
                    ? Optional.empty()
                    : Optional.of(new File(TYPES.get(name.group(2)) + "; charset=utf-8", in.readAllBytes()));
        }
    }

    private static String editorVersion() throws IOException {
        try (InputStream in = Objects.requireNonNull(
                PageFiles.class.getResourceAsStream("/META-INF/maven/org.webjars.npm/codemirror/pom.properties"))) {
            Properties jar = new Properties();
            jar.load(in);
            return jar.getProperty("version");
        }
    }
}
