package lamina.workbench.worker;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import lamina.explain.CorrectionGroup;
import lamina.explain.Lineage;
import lamina.explain.ListingJson;
import lamina.explain.report.Performance;
import lamina.explain.report.Report;
import lamina.model.Model;
import lamina.model.provenance.RuleRecord;
import org.jspecify.annotations.Nullable;

/**
 * A model as the page shows it. All its words and pictures are those of the commands.
 *
 * @param report what {@code report} writes
 * @param listing what {@code show --json} prints
 * @param lineages what {@code why --json} prints, for each feature that is no correction
 * @param rules the text of each rule as it was
 */
record ModelView(String report, JsonNode listing, List<JsonNode> lineages, List<RuleRecord.Text> rules) {
    /** The report's scores and dots need all the rows in memory again, which is not worth a wait beyond so many. */
    private static final int MOST_ROWS = 100_000;

    private static final ObjectMapper JSON = new ObjectMapper();

    static ModelView of(JobContext context, Job.Stored run, Job.@Nullable Source rows) {
        Model model = context.model(run);
        if (rows == null || model.provenance().rows() > MOST_ROWS) {
            return of(model, null);
        }
        Commands.Learn learn = context.parse(rows);
        return of(model, Performance.of(model, learn.source(), learn.reading()));
    }

    static ModelView of(Model model, @Nullable Performance performance) {
        return new ModelView(
                Report.of(model, performance),
                tree(ListingJson.of(model)),
                CorrectionGroup.features(model).stream()
                        .map(effect -> tree(new Lineage(model, effect).json()))
                        .toList(),
                model.provenance().rules().texts());
    }

    /** The model's line in the list of runs. */
    static JsonNode summary(Model model) {
        ObjectNode summary = JSON.createObjectNode()
                .put("target", model.target().name())
                .put("numeric", model.target().numeric())
                .put("features", CorrectionGroup.features(model).size())
                .put("rules", model.provenance().rules().outcomes().size());
        return summary.set("estimate", tree(ListingJson.of(model)).get("estimate"));
    }

    static JsonNode tree(String json) {
        try {
            return JSON.readTree(json);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }
}
