package lamina;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import lamina.batch.rows.Batches;
import lamina.batch.rows.Census;
import lamina.batch.rows.ColumnCensus;
import lamina.batch.rows.RowBatch;
import lamina.batch.rows.RowSample;
import lamina.batch.rows.SamplePlan;
import lamina.engine.AllRows;
import lamina.model.Model;
import lamina.model.provenance.Coverage;
import lamina.model.provenance.Estimate;
import lamina.model.provenance.HeldOut;
import lamina.model.provenance.Provenance;
import lamina.table.Dataset;
import lamina.table.Examples;
import lamina.table.InputException;
import lamina.table.Limits;
import lamina.table.Names;
import lamina.table.NumberColumn;
import lamina.table.Reading;
import lamina.table.Task;
import lamina.table.prepare.Preparation;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Learns from a table that lies in parts: it searches a sample, and then fits and confirms the features on all rows. */
public final class BatchLearner {
    /** Far more would add little: the screens look at 40,000 rows, and the utilities come from all. */
    public static final int SAMPLE_ROWS = 100_000;

    private static final int LEAST_SAMPLE = 1_000;

    private final LearnOptions options;
    private final Learner learner;
    private final int sampleRows;

    /**
     * What the columns are, beyond what the batches say.
     *
     * @param task null to decide as for a file
     * @param dates the inputs that hold days since 1970-01-01
     * @param reading names the columns of weights, counts, groups and time, and those that were left out
     */
    public record Columns(String target, @Nullable Task task, List<String> dates, Reading reading) {}

    /** Compiles the rules, so a mistake in them shows before any row is read. */
    public BatchLearner(LearnOptions options, int sampleRows) {
        if (sampleRows < LEAST_SAMPLE || sampleRows > Limits.ROWS / 2) {
            throw new InputException("a sample of " + Names.count(sampleRows, "row") + " is out of range: give from "
                    + Names.count(LEAST_SAMPLE, "row") + " to " + Names.count(Limits.ROWS / 2, "row") + ".");
        }
        this.options = options;
        this.learner = new Learner(options);
        this.sampleRows = sampleRows;
    }

    /** The notes say how large the sample is, and what was set aside or pooled in it. */
    public Model learn(Batches<RowBatch> table, Columns columns, Consumer<String> notes) {
        Census census = Census.of(table, options.exposure);
        RowSample sample = new SamplePlan(
                        census, census.classes(columns.target, columns.task), sampleRows, options.seed)
                .draw(table);
        Dataset data = prepared(sample.searched(), census, columns);
        notes.accept("The search sees " + Names.count(sample.searched().rows(), "row") + " of "
                + Names.count(census.rows(), "row") + ".");
        data.examples()
                .setAside()
                .forEach((column, reason) -> notes.accept("Set aside as " + reason + ": " + Names.quote(column) + "."));
        data.notes().forEach(note -> notes.accept("In the sample: " + note));
        Set<String> searched = new HashSet<>();
        Model model = learner.learn(data, (found, search) -> {
            found.effects().forEach(effect -> searched.add(effect.name()));
            return new AllRows(found, search, census).fittedTo(table);
        });
        Provenance was = model.provenance();
        Map<String, String> settings = new TreeMap<>(was.settings());
        settings.put(Provenance.SAMPLED_ROWS, Long.toString(data.examples().total()));
        Provenance provenance = new Provenance(
                was.version(),
                census.fingerprint(),
                was.rows(),
                settings,
                ofSample(was.estimate(), searched),
                was.rules(),
                was.columns(),
                coverage(was.coverage().keySet(), sample.even(), census),
                was.unfinished(),
                was.mistyped(),
                // Intervals takes no weights, and the held-out errors are those of a smaller fit.
                Intervals.learned(model, sample.even(), List.of()));
        return new Model(model.target(), model.inputs(), model.base(), model.effects(), provenance, model.reading());
    }

    private static Dataset prepared(Examples sample, Census census, Columns columns) {
        String time = columns.reading.time();
        if (time != null && !(sample.inputs().column(time) instanceof NumberColumn)) {
            throw new InputException("column " + Names.quote(time)
                    + " is text, which has no order in time. Cast it to a date or a number.");
        }
        Preparation preparation = new Preparation(
                time == null
                        ? sample
                        : sample.withTime((NumberColumn) sample.inputs().column(time)),
                new Preparation.Context(
                        Set.copyOf(columns.dates),
                        Set.of(),
                        columns.dates,
                        census.columns().stream().collect(Collectors.toMap(column -> column, census::named)),
                        columns.reading,
                        columns.reading.count() != null,
                        census.grouped()));
        return new Dataset(
                preparation.examples(), preparation.reading(), columns.dates, List.of(), preparation.notes());
    }

    /** The repeated searches saw too few rows to find a feature that only all rows show, so they say nothing of it. */
    private static @Nullable Estimate ofSample(@Nullable Estimate estimate, Set<String> searched) {
        HeldOut held = estimate == null ? null : estimate.heldOut();
        return estimate == null
                ? null
                : new Estimate(
                        estimate.score(),
                        estimate.error(),
                        estimate.baseline(),
                        estimate.method() + ", all within the sample and without the fit to all rows",
                        held == null
                                ? null
                                : new HeldOut(
                                        held.searches(),
                                        held.features().stream()
                                                .filter(standing -> searched.contains(standing.feature()))
                                                .toList(),
                                        held.withoutCorrections(),
                                        held.classes()),
                        estimate.sizes());
    }

    /** The ends and the shares are those of all rows, and the deciles between are the sample's. */
    private static Map<String, Coverage> coverage(Set<String> columns, Examples even, Census census) {
        Map<String, Coverage> coverage = new TreeMap<>();
        for (String name : columns) {
            ColumnCensus all = census.column(name);
            if (even.inputs().column(name) instanceof NumberColumn column) {
                Coverage.of(new NumberColumn(name, ArrayUtils.addAll(column.numbers(), all.least(), all.greatest())))
                        .ifPresent(own -> coverage.put(name, new Coverage(own.deciles(), Map.of(), all.whole())));
            } else {
                Map<String, Double> rows = all.rows();
                rows.keySet().retainAll(census.named(name));
                Coverage.ofTexts(rows, census.total()).ifPresent(own -> coverage.put(name, own));
            }
        }
        return coverage;
    }
}
