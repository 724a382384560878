package lamina.engine;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import lamina.model.RulePlace;
import lamina.model.RuleRecord;
import lamina.table.InputException;
import org.drools.drl.ast.descr.AttributeDescr;
import org.drools.drl.ast.descr.PackageDescr;
import org.drools.drl.ast.descr.RuleDescr;
import org.drools.drl.parser.DrlParser;
import org.drools.drl.parser.DroolsError;
import org.drools.drl.parser.DroolsParserException;

/** Where each rule stands, and its text. It parses rule files without compiling them. */
public final class RuleIndex {
    /** Goes on a file's first line, so that the file's line numbers hold. */
    static final String HEADER =
            "package lamina.rules; import lamina.knowledge.*; import lamina.assurance.Superposition; import lamina.assurance.Split; import lamina.assurance.Closure; import lamina.assurance.Proposal; import java.util.List; dialect \"mvel\" ";

    /** A rule, the phase that it fires in, and whether it is the expert's. */
    public record Entry(RuleRecord.Text text, String phase, boolean expert) {}

    private final Map<String, Entry> entries = new LinkedHashMap<>();

    public RuleIndex(List<RuleFile> files) {
        files.forEach(this::add);
    }

    private void add(RuleFile file) {
        String source = HEADER + file.text();
        DrlParser parser = new DrlParser();
        PackageDescr parsed;
        try {
            parsed = parser.parse(null, source);
        } catch (DroolsParserException e) {
            throw new InputException(file.path() + ": " + e.getMessage(), e);
        }
        if (parser.hasErrors()) {
            DroolsError error = parser.getErrors().get(0);
            throw new InputException(file.path() + ":" + error.getLines()[0] + ": " + error.getMessage());
        }
        for (RuleDescr rule : parsed.getRules()) {
            RulePlace place = new RulePlace(rule.getName(), file.path(), rule.getLine());
            AttributeDescr group = rule.getAttributes().get("agenda-group");
            Entry entry = new Entry(
                    new RuleRecord.Text(place, source.substring(rule.getStartCharacter(), rule.getEndCharacter())),
                    group == null ? "MAIN" : group.getValue(),
                    file.expert());
            Entry earlier = entries.putIfAbsent(rule.getName(), entry);
            if (earlier != null) {
                throw new InputException(place.file() + ":" + place.line() + ": a rule named \"" + place.name()
                        + "\" stands already at " + earlier.text.rule().file() + ":"
                        + earlier.text.rule().line() + "; rename one of them");
            }
        }
    }

    /** In the order of the files. */
    public List<Entry> entries() {
        return List.copyOf(entries.values());
    }

    RulePlace place(String rule) {
        return Objects.requireNonNull(entries.get(rule), rule).text.rule();
    }
}
