package lamina.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import lamina.model.Metrics;
import lamina.model.Target;
import lamina.model.file.JsonLayout;
import lamina.table.Names;
import org.jspecify.annotations.Nullable;

/** A model's metrics as evaluate prints them. */
record MetricsTable(Target target, Metrics metrics) {
    private static final double ROUNDING_NOISE = 1e-13;

    private record Score(String name, double model, double baseline) {}

    private List<Score> scores() {
        return target.numeric()
                ? List.of(
                        new Score("r2", metrics.r2(), metrics.baselineR2()),
                        new Score("rmse", metrics.rmse(), metrics.baselineRmse()))
                : List.of(
                        new Score("accuracy", metrics.accuracy(), metrics.baselineAccuracy()),
                        new Score("logLoss", metrics.logLoss(), metrics.baselineLogLoss()),
                        new Score("auc", metrics.auc(), Double.isNaN(metrics.auc()) ? Double.NaN : 0.5));
    }

    String json() {
        ObjectNode root = JsonNodeFactory.instance.objectNode().put("rows", metrics.rows());
        scores().forEach(score -> root.put(score.name(), defined(score.model())));
        if (!target.numeric()) {
            ObjectNode recall = root.putObject("recall");
            for (int label = 0; label < target.classes().size(); label++) {
                recall.put(target.classes().get(label), defined(metrics.recall(label)));
            }
        }
        ObjectNode baseline = root.putObject("baseline");
        if (target.numeric()) {
            baseline.put("prediction", target.baseline().get(0));
        } else {
            baseline.put("prediction", target.classes().get(metrics.usualClass()));
        }
        scores().forEach(score -> baseline.put(score.name(), defined(score.baseline())));
        return JsonLayout.of(root);
    }

    String text() {
        String usual = target.numeric()
                ? number(target.baseline().get(0))
                : Names.quote(target.classes().get(metrics.usualClass()));
        List<List<String>> lines = new ArrayList<>();
        lines.add(List.of("", "model", "always guessing " + usual));
        lines.add(List.of("rows", Long.toString(metrics.rows()), ""));
        scores().forEach(score -> lines.add(List.of(score.name(), number(score.model()), number(score.baseline()))));
        for (int label = 0; label < target.classes().size(); label++) {
            lines.add(List.of(
                    "recall of " + Names.quote(target.classes().get(label)),
                    number(metrics.recall(label)),
                    "(" + Names.count(metrics.rows(label), "row") + ")"));
        }
        int first = lines.stream().mapToInt(line -> line.get(0).length()).max().orElseThrow();
        int second = lines.stream().mapToInt(line -> line.get(1).length()).max().orElseThrow();
        return lines.stream()
                .map(line -> String.format(Locale.ROOT, "%-" + first + "s  %" + second + "s  %s", line.toArray())
                                .stripTrailing()
                        + "\n")
                .collect(Collectors.joining());
    }

    private static @Nullable Double defined(double score) {
        return Double.isFinite(score) ? Double.valueOf(score) : null;
    }

    private static String number(double score) {
        if (Double.isNaN(score)) {
            return "undefined";
        }
        double shown = Math.abs(score) < ROUNDING_NOISE ? 0 : score;
        return String.format(Locale.ROOT, shown != 0 && Math.abs(shown) < 1e-3 ? "%.2e" : "%.4f", shown);
    }
}
