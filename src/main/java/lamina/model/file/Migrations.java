package lamina.model.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.stream.Stream;

/** Rewrites the JSON of an older format as that of the next, so that it predicts what it did. */
final class Migrations {
    private Migrations() {}

    /** Format 1 has no link, measures parts from 0, and takes an unseen text for a missing value. */
    static JsonNode fromFormat1(JsonNode model) {
        if (model.path("target") instanceof ObjectNode target) {
            target.put("link", "identity");
        }
        objects(model.path("inputs"))
                .forEach(input -> input.put("complete", false).put("unseen", "missing"));
        objects(model.path("effects")).forEach(effect -> {
            effect.putArray("defined");
            ArrayNode average = effect.putArray("average");
            model.path("base").path("values").forEach(output -> average.add(0.0));
        });
        if (model.path("provenance") instanceof ObjectNode provenance) {
            provenance.putArray("columns");
            provenance.putObject("coverage");
            provenance.putArray("unfinished");
            provenance.putArray("mistyped");
            if (provenance.path("rules") instanceof ObjectNode rules) {
                rules.put("complete", false).putArray("knowledge");
                rules.putArray("groups");
                objects(rules.path("refusals")).forEach(refusal -> refusal.put("dropped", false));
            }
        }
        return model;
    }

    /** Anything else is damage, which reading the records reports. */
    private static Stream<ObjectNode> objects(JsonNode list) {
        return list.valueStream().filter(JsonNode::isObject).map(ObjectNode.class::cast);
    }
}
