package lamina.engine.compile;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A rule file's text in the forms that the index and the compiler need. Each keeps every line where it is. */
public final class RuleSource {
    /** A text in quotes. */
    public static final String TEXT = "(?:\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\n]++|\\\\.)*+')";

    private static final Pattern TEXT_OR_COMMENT = Pattern.compile(TEXT + "|//.*|/\\*(?s:.*?)\\*/");
    private static final Pattern PACKAGE = Pattern.compile("\\A\\s*(package[ \\t]+[\\w.]+[ \\t]*;?)");
    private static final Pattern LOOP = Pattern.compile("\\b(?:while|until)\\s*\\(|\\bfor\\s*\\([^;{}]*;(\\s*;)?");
    private static final String IMPORTS =
            "import lamina.expert.*; import lamina.expert.apply.*; import lamina.knowledge.*; import lamina.assurance.Superposition; import lamina.assurance.Split;"
                    + " import lamina.assurance.Closure; import lamina.assurance.Proposal; import java.util.List; dialect \"mvel\" ";

    private RuleSource() {}

    /** With blanks for its comments. */
    static String code(String text) {
        return blanked(text, false);
    }

    /** With blanks for its comments, and for what stands between quotes. */
    public static String skeleton(String text) {
        return blanked(text, true);
    }

    private static String blanked(String text, boolean texts) {
        return TEXT_OR_COMMENT.matcher(text).replaceAll(found -> {
            String part = found.group();
            String blank = part.startsWith("/")
                    ? part.chars().mapToObj(c -> c == '\n' ? "\n" : " ").collect(Collectors.joining())
                    : texts ? '"' + " ".repeat(part.length() - 2) + '"' : part;
            return Matcher.quoteReplacement(blank);
        });
    }

    /** As it is compiled: in lamina's package, with the facts imported, and with a {@link LoopLimit} in each loop. */
    static String compilable(RuleFile file) {
        StringBuilder source = new StringBuilder(code(file.text()));
        String skeleton = skeleton(file.text());
        Matcher own = PACKAGE.matcher(skeleton);
        if (own.find()) {
            source.replace(own.start(1), own.end(1), " ".repeat(own.group(1).length()));
        }
        int added = 0;
        for (Matcher loop = LOOP.matcher(skeleton); loop.find(); ) {
            String fuse = LoopLimit.class.getName() + ".holds()" + (loop.group(1) == null ? " && " : "");
            source.insert(added + (loop.group(1) == null ? loop.end() : loop.start(1)), fuse);
            added += fuse.length();
        }
        return "package lamina." + (file.expert() ? "user" : "rules") + "; " + IMPORTS + source + "\n";
    }

    /** The line, from 1, of a place in a text. */
    static int line(String text, int at) {
        return 1 + (int) text.chars().limit(at).filter(letter -> letter == '\n').count();
    }
}
