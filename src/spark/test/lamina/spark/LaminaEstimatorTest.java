package lamina.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.BatchLearner;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.batch.LocalBatches;
import lamina.batch.Policies;
import lamina.batch.rows.Batches;
import lamina.fit.sums.Vectors;
import lamina.model.Effect;
import lamina.model.Model;
import lamina.model.Prediction;
import lamina.model.Target;
import lamina.model.Utility;
import lamina.model.file.ModelFile;
import lamina.model.provenance.Provenance;
import lamina.table.Examples;
import lamina.table.InputException;
import lamina.table.Reading;
import lamina.table.TextColumn;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LaminaEstimatorTest {
    private static final SparkSession SPARK = SparkSession.builder()
            .master("local[2]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.log.level", "WARN")
            .config("spark.sql.session.timeZone", "America/New_York")
            .config("spark.sql.warehouse.dir", "target/spark/warehouse")
            .getOrCreate();

    @AfterAll
    static void stop() {
        SPARK.stop();
    }

    private static LaminaEstimator quick() {
        return new LaminaEstimator()
                .setLabelCol("claim")
                .setEffort("quick")
                .setEstimate(false)
                .setSampleRows(2000);
    }

    private static Dataset<Row> frame(Examples rows) {
        List<Row> cells = IntStream.range(0, rows.rows())
                .mapToObj(row ->
                        RowFactory.create(Stream.concat(rows.inputs().columns().stream(), Stream.of(rows.target()))
                                .map(column -> column.value(row))
                                .toArray()))
                .toList();
        String target = rows.target() instanceof TextColumn ? "STRING" : "DOUBLE";
        return SPARK.createDataFrame(
                cells, StructType.fromDDL("age DOUBLE, area STRING, branch STRING, years DOUBLE, claim " + target));
    }

    private static double[] utilities(Model model) {
        return Vectors.of(
                Stream.concat(
                                Stream.of(model.base()),
                                model.effects().stream().flatMap(effect -> effect.utilities().stream()))
                        .toList(),
                Utility::values);
    }

    @Test
    void itsUtilitiesAreThoseOfALocalFit() {
        Examples rows = Policies.of(30_000, 400, 1).grades();
        Model local = new BatchLearner(
                        new LearnOptions().effort(LearnOptions.Effort.QUICK).estimate(false), 2000)
                .learn(
                        LocalBatches.whole(rows),
                        new BatchLearner.Columns("claim", null, List.of(), Reading.PLAIN),
                        note -> {});

        LaminaModel fitted = quick().fit(frame(rows));

        assertThat(fitted.model().effects())
                .map(Effect::feature)
                .isEqualTo(local.effects().stream().map(Effect::feature).toList());
        assertThat(utilities(fitted.model())).containsExactly(utilities(local), within(1e-6));
        assertThat(fitted.classes()).containsExactly("a", "b", "c");
        assertThat(ModelFile.text(quick().fit(frame(rows).repartition(3)).model()))
                .isEqualTo(ModelFile.text(fitted.model()));
        assertThat(SPARK.sparkContext().getPersistentRDDs().isEmpty()).isTrue();
    }

    @Test
    void aPipelineSavesAndLoadsAndPredictsAsTheModelFileDoes(@TempDir Path folder) throws IOException {
        Examples rows = Policies.of(3000, 0, 2).classes(-1);
        Path rules = Files.writeString(
                folder.resolve("own.drl"), "rule \"Mine\" when then insert(new Forbid(\"area\")); end");
        LaminaEstimator lamina = quick().setRules(rules.toString())
                .setThreshold("yes", 0.2)
                .setSetting("max-rounds", 2)
                .setSeed(3);
        new Pipeline()
                .setStages(new PipelineStage[] {lamina.copy(ParamMap.empty())})
                .save(folder + "/unfitted");
        Pipeline.load(folder + "/unfitted").fit(frame(rows)).save(folder + "/fitted");
        PipelineModel loaded = PipelineModel.load(folder + "/fitted");
        ((LaminaModel) loaded.stages()[0]).saveModelFile(folder + "/model.json");

        Model model = Lamina.load(folder.resolve("model.json"));
        List<Prediction> expected = Lamina.predict(model, rows.inputs());
        List<Row> scored = loaded.transform(frame(rows).drop("claim", "area"))
                .select("prediction", "probability")
                .collectAsList();
        assertThat(model.provenance().settings())
                .containsEntry("max-rounds", "2")
                .containsEntry("seed", "3");
        assertThat(model.target().threshold()).isEqualTo(new Target.Threshold("yes", 0.2));
        assertThat(scored)
                .map(row -> row.getString(0))
                .isEqualTo(expected.stream().map(Prediction::label).toList());
        assertThat(scored)
                .map(row -> row.<Vector>getAs(1).apply(1))
                .isEqualTo(
                        expected.stream().map(each -> each.probabilities()[1]).toList());
    }

    @Test
    void weightsCountsGroupsAndAnExposureReachTheFit() {
        Dataset<Row> rows = frame(Policies.of(8000, 0, 3).claims())
                .selectExpr(
                        "*",
                        "if(area = 'land', 0, if(claim > 0, 2, 1)) AS w",
                        "3 AS n",
                        "if(years < 1, NULL, int(years * 1000)) AS household");

        LaminaModel fitted = quick().setTask("regress")
                .setWeightCol("w")
                .setCountCol("n")
                .setGroupCol("household")
                .setExposureCol("years")
                .fit(rows);

        Row means = fitted.transform(rows)
                .selectExpr("sum(w * claim) / sum(w)", "sum(w * prediction) / sum(w)", "count_if(w > 0)")
                .first();
        assertThat(fitted.model().target().baseline().get(0))
                .isCloseTo(means.getDouble(0), within(1e-9))
                .isCloseTo(means.getDouble(1), within(1e-6));
        assertThat(fitted.model().provenance().rows()).isEqualTo(3 * means.getLong(2));
        assertThat(fitted.model().columns()).contains("age", "years").doesNotContain("w", "n", "household");
    }

    @Test
    void equalRowsAreDrawnOneByOne() {
        Dataset<Row> rows = SPARK.range(40_000)
                .selectExpr(
                        "id % 2 = 0 AS `is.even`",
                        "id % 3 AS third", "int(pmod(xxhash64(id), 10) < 2 + 5 * (id % 2)) AS claim");

        LaminaModel fitted = quick().fit(rows);

        assertThat(Long.parseLong(fitted.model().provenance().settings().get(Provenance.SAMPLED_ROWS)))
                .isBetween(1800L, 2200L);
        assertThat(fitted.model().columns()).containsExactly("is.even");
        assertThat(fitted.transform(rows)
                        .filter("prediction = if(`is.even`, 0, 1)")
                        .count())
                .isEqualTo(40_000);
    }

    @Test
    void timesAreDaysWhateverTheSessionsZone() {
        Dataset<Row> times = SPARK.sql(
                "SELECT DATE'2024-03-10' AS d, TIMESTAMP'2024-03-10 02:30:01.5Z' AS t, TIMESTAMP_NTZ'2024-03-10 02:30:01.5' AS n, 0.1F AS f");
        Row read = times.select(Stream.of(times.schema().fields())
                        .map(field -> Cells.read(field.name(), field.dataType()))
                        .toArray(org.apache.spark.sql.Column[]::new))
                .first();

        double days = (LocalDateTime.of(2024, 3, 10, 2, 30, 1).toEpochSecond(ZoneOffset.UTC) + 0.5) / 86_400;
        assertThat(IntStream.range(0, 4).mapToDouble(read::getDouble).toArray())
                .containsExactly(new double[] {LocalDate.of(2024, 3, 10).toEpochDay(), days, days, 0.1}, within(1e-11));
    }

    private record Joining() implements Batches.Pass<String, String> {
        @Override
        public String over(Iterator<String> part) {
            return part.next();
        }

        @Override
        public String merge(String earlier, String later) {
            return earlier + later;
        }

        @Override
        public long bytes() {
            return 40 << 20;
        }
    }

    @Test
    void largeResultsAreMergedInOrderByATree() {
        List<String> letters = List.of("abcdefghijk".split(""));
        try (SparkBatches<String> batches = SparkBatches.kept(
                JavaSparkContext.fromSparkContext(SPARK.sparkContext()).parallelize(letters, 11),
                StorageLevel.MEMORY_ONLY())) {
            assertThat(batches.run(new Joining())).isEqualTo("abcdefghijk");
        }
    }

    @Test
    void wrongInputGetsOneClearError() {
        Dataset<Row> rows = SPARK.range(50).selectExpr("id % 7 AS x", "id % 2 AS claim", "id - 2 AS w");
        refused(
                quick().setLabelCol("clam"),
                rows,
                "there is no column \"clam\" for the label. Did you mean \"claim\"?");
        refused(quick(), rows.selectExpr("array(x) AS features", "claim"), "\"features\" is of the type array<bigint>");
        refused(quick().setEffort("quik"), rows, "Did you mean \"quick\"?");
        refused(quick().setWeightCol("w"), rows, "the weight is missing, negative or infinite in 2 rows");
        refused(quick().setWeightCol("w").setInputCols("x", "w"), rows, "\"w\" has two parts");
        refused(quick().setPredictionCol("x"), rows, "there is a column \"x\" already");
        refused(quick(), rows.filter("x > 9"), "there is no row with a target");
        refused(quick(), rows.filter("claim = 1"), "fewer than two values");
    }

    private static void refused(LaminaEstimator lamina, Dataset<Row> rows, String words) {
        assertThatThrownBy(() -> lamina.fit(rows))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(words);
    }
}
