package lamina.workbench.worker;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the server, or the Python package, asks of a worker. Every file that the server names has passed the folder's check. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
@JsonSubTypes({
    @JsonSubTypes.Type(Job.Warm.class),
    @JsonSubTypes.Type(Job.Describe.class),
    @JsonSubTypes.Type(Job.Check.class),
    @JsonSubTypes.Type(Job.Learn.class),
    @JsonSubTypes.Type(Job.View.class),
    @JsonSubTypes.Type(Job.Explain.class),
    @JsonSubTypes.Type(Job.WhyNot.class),
    @JsonSubTypes.Type(Job.Price.class),
    @JsonSubTypes.Type(Job.Rules.class),
    @JsonSubTypes.Type(Job.Command.class),
    @JsonSubTypes.Type(Job.Hello.class),
    @JsonSubTypes.Type(Job.Fit.class),
    @JsonSubTypes.Type(Job.Score.class),
    @JsonSubTypes.Type(Job.Open.class),
    @JsonSubTypes.Type(Job.Save.class)
})
public sealed interface Job {
    /** Returns what goes to the page, as JSON. */
    Object run(JobContext context);

    /** Whether it compiles rules, so that its worker's next job is likely to. */
    default boolean compiles() {
        return this instanceof Warm || this instanceof Check || this instanceof Learn || this instanceof Price;
    }

    /**
     * The arguments of a {@code learn}.
     *
     * @param table differs whenever the table would be read differently
     */
    record Source(List<String> arguments, String table) {}

    /** A finished run: its model file, and the folder of its rules as they were. */
    record Stored(String model, String rules) {}

    /** Loads the rule engine before it is needed; for a search, the rest of lamina too. */
    record Warm(boolean search) implements Job {
        @Override
        public Object run(JobContext context) {
            Learning.warm(context, search);
            return true;
        }
    }

    /** How each column was read, and its distribution. */
    record Describe(Source source) implements Job {
        @Override
        public Object run(JobContext context) {
            return TableSummary.of(context, source);
        }
    }

    /** As {@code lamina check}. Its one piece of news says that the rules are about to fire. */
    record Check(Source source) implements Job {
        @Override
        public Object run(JobContext context) {
            return Learning.check(context, source);
        }
    }

    /** As {@code lamina learn}. Its news are the progress, the features so far, and the model before its estimate. */
    record Learn(Source source, Stored run) implements Job {
        @Override
        public Object run(JobContext context) {
            return Learning.learn(context, source, run);
        }
    }

    /** A model's report, listing and lineages; with the rows that it was learned from, if they are still there. */
    record View(Stored run, @Nullable Source rows) implements Job {
        @Override
        public Object run(JobContext context) {
            return ModelView.of(context, run, rows);
        }
    }

    /** As {@code lamina why --row}, with some cells changed. */
    record Explain(Source source, Stored run, long row, JsonNode changes) implements Job {
        @Override
        public Object run(JobContext context) {
            return RowParts.of(context, source, run, row, changes);
        }
    }

    /** As {@code lamina why-not}, under the run's own rules. */
    record WhyNot(Source source, Stored run, List<String> columns) implements Job {
        @Override
        public Object run(JobContext context) {
            return Learning.whyNot(context, source, run, columns);
        }
    }

    /** Learns the run again without each of the expert's rules. */
    record Price(Source source, Stored run) implements Job {
        @Override
        public Object run(JobContext context) {
            return Learning.prices(context, source, run);
        }
    }

    /** The rule files as they were for a run. */
    record Rules(Stored run) implements Job {
        @Override
        public Object run(JobContext context) {
            return StoredRules.read(context.model(run), run);
        }
    }

    /** What a command prints. */
    record Command(List<String> arguments) implements Job {
        @Override
        public Object run(JobContext context) {
            return context.commands().run(arguments);
        }
    }

    /** Shows that the worker lives. Its answer goes up whenever the jobs below or the format of a frame change. */
    record Hello() implements Job {
        @Override
        public Object run(JobContext context) {
            return 1;
        }
    }

    /** As {@code lamina learn}, for Python. */
    record Fit(List<String> arguments, boolean estimate) implements Job {
        @Override
        public Object run(JobContext context) {
            return Frames.fit(context, this);
        }
    }

    /** Writes big-endian doubles for each row: the features' parts, or else the prediction and each class's probability. */
    record Score(String model, String hash, String data, String out, boolean parts) implements Job {
        @Override
        public Object run(JobContext context) {
            return Frames.score(context, this);
        }
    }

    /** Checks a model file, and outlines it. */
    record Open(String model) implements Job {
        @Override
        public Object run(JobContext context) {
            return Frames.outline(context.model(Path.of(model)), List.of(), List.of());
        }
    }

    /** Writes a model as {@code --out} does: atomically, and over nothing but another model. */
    record Save(String model, String out) implements Job {
        @Override
        public Object run(JobContext context) {
            context.commands().learn(List.of("--out=" + out)).saveOut(context.model(Path.of(model)));
            return true;
        }
    }
}
