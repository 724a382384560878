package lamina.model.file;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Iterator;

/** JSON for people: whatever is short stands on one line, and so does a list of plain values. */
public final class JsonLayout {
    private static final int WIDTH = 120;
    private final StringBuilder text = new StringBuilder();

    private JsonLayout() {}

    /** The text, ending with a line break. */
    public static String of(JsonNode root) {
        JsonLayout layout = new JsonLayout();
        layout.spread(root, "");
        return layout.text.append('\n').toString();
    }

    private void spread(JsonNode node, String indent) {
        int start = text.length();
        boolean plain = !node.isObject() && node.valueStream().noneMatch(JsonNode::isContainerNode);
        if (inline(node, plain ? Integer.MAX_VALUE : start + WIDTH)) {
            return;
        }
        text.setLength(start);
        text.append(node.isObject() ? '{' : '[');
        String separator = "\n";
        Iterator<String> names = node.fieldNames();
        for (JsonNode child : node) {
            text.append(separator).append(indent).append("  ");
            name(names);
            spread(child, indent + "  ");
            separator = ",\n";
        }
        text.append('\n').append(indent).append(node.isObject() ? '}' : ']');
    }

    /** Gives up, and says so, once the text has grown past the limit. */
    private boolean inline(JsonNode node, int limit) {
        if (node.isTextual()) {
            quote(node.textValue());
        } else if (node.isDouble() && !Double.isFinite(node.doubleValue())) {
            quote(node.asText());
        } else if (node.isValueNode()) {
            // Jackson's digits are the same on every Java version; Java's own are not.
            text.append(node.isDouble() ? NumberOutput.toString(node.doubleValue(), true) : node.asText());
        } else {
            text.append(node.isObject() ? '{' : '[');
            String separator = "";
            Iterator<String> names = node.fieldNames();
            for (JsonNode child : node) {
                text.append(separator);
                name(names);
                if (!inline(child, limit)) {
                    return false;
                }
                separator = ", ";
            }
            text.append(node.isObject() ? '}' : ']');
        }
        return text.length() <= limit;
    }

    private void name(Iterator<String> names) {
        if (names.hasNext()) {
            quote(names.next());
            text.append(": ");
        }
    }

    private void quote(String value) {
        text.append('"');
        JsonStringEncoder.getInstance().quoteAsString(value, text);
        text.append('"');
    }
}
