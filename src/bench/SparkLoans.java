import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import lamina.Lamina;
import lamina.model.Evaluator;
import lamina.model.Model;
import lamina.spark.LaminaEstimator;
import lamina.spark.LaminaModel;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.evaluation.BinaryClassificationEvaluator;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.RDDInfo;

/** The application that src/bench/spark submits. About 2,000 loans are of the rare product, which adds 1 to the log-odds. */
public final class SparkLoans {
    private static final long MOST_KILOBYTES = 2_000_000_000L / 1024;

    /** The seventh job is a Newton step: all rows are coded and kept by then. */
    private static final int JOB_OF_LOSS = 7;

    public static void main(String[] args) throws IOException {
        long rows = Long.parseLong(args[0]);
        SparkSession spark = SparkSession.builder().getOrCreate();
        try {
            Watch watch = new Watch(spark);
            spark.sparkContext().addSparkListener(watch);
            Files.writeString(
                    Path.of("lending.drl"),
                    "rule \"Fair lending\" when then insert(new Forbid(\"sex\")); insert(new Rising(\"late\", \"1\")); end");
            LaminaEstimator lamina = new LaminaEstimator()
                    .setLabelCol("default")
                    .setRules("lending.drl")
                    .setEstimate(args.length < 2)
                    .setSampleRows((int) Math.max(1000, Math.min(100_000, rows / 100)));

            long start = System.nanoTime();
            PipelineModel pipeline =
                    new Pipeline().setStages(new PipelineStage[] {lamina}).fit(loans(spark, 0, rows, 4));
            System.out.printf("Learned %,d rows in %.0f s.%n", rows, (System.nanoTime() - start) / 1e9);
            watch.report(rows);

            pipeline.write().save("pipeline");
            LaminaModel loaded = (LaminaModel) PipelineModel.load("pipeline").stages()[0];
            loaded.saveModelFile("model.json");
            System.out.println(loaded.summary());
            double effect = rareEffect(Lamina.load(Path.of("model.json")));
            System.out.printf("The rare product adds %.3f; the truth is 1.%n", effect);
            require(Math.abs(effect - 1) < 0.25, "the rare effect was not recovered");
            Dataset<Row> fresh = loaded.transform(loans(spark, rows, Math.min(500_000, rows / 10), 2));
            BinaryClassificationEvaluator auc = new BinaryClassificationEvaluator().setLabelCol("default");
            System.out.printf(
                    "AUC on new rows: %.4f.%n",
                    auc.setRawPredictionCol("probability").evaluate(fresh));
            checkMemory();

            if (args.length > 1) {
                watch.untilLoss.set(JOB_OF_LOSS);
                lamina.fit(loans(spark, 0, rows, 7)).saveModelFile("again.json");
                require(watch.lost.get() > 0, "no executor was lost");
                require(
                        Files.mismatch(Path.of("model.json"), Path.of("again.json")) < 0,
                        "losing an executor changed the model");
                System.out.println(
                        "With an executor killed, and the input split otherwise, the model has the same bytes.");
            }
        } finally {
            spark.stop();
        }
    }

    private static Dataset<Row> loans(SparkSession spark, long first, long rows, int partitions) {
        return spark.range(first, first + rows, 1, partitions)
                .selectExpr(
                        "id",
                        "round(20 + 55 * %s) AS age".formatted(uniform(1)),
                        "round(exp(9.5 + 2 * %s)) AS income".formatted(uniform(2)),
                        "round(exp(7 + 3 * %s)) AS amount".formatted(uniform(3)),
                        "floor(5 * pow(%s, 4)) AS late".formatted(uniform(4)),
                        "elt(1 + int(3 * %s), 'branch', 'web', 'broker') AS channel".formatted(uniform(5)),
                        "if(%s < 0.5, 'female', 'male') AS sex".formatted(uniform(6)),
                        "if(%s < 2000 / %d, 'rare', concat('p', int(40 * %s))) AS product"
                                .formatted(uniform(7), rows, uniform(8)))
                .selectExpr(
                        "* EXCEPT (id)",
                        ("int(%s < 1 / (1 + exp(2.2 - 0.6 * ln(amount / income) - 0.4 * late - if(age < 30, 0.5, 0)"
                                        + " - if(channel = 'broker', 0.4, 0) - if(product = 'rare', 1, 0)))) AS `default`")
                                .formatted(uniform(9)));
    }

    private static String uniform(int stream) {
        return "((xxhash64(id, %d) & 1099511627775) / 1099511627776D)".formatted(stream);
    }

    private static double rareEffect(Model model) {
        return logOdds(model, "rare") - logOdds(model, "p7");
    }

    private static double logOdds(Model model, String product) {
        Map<String, Object> loan =
                Map.of("age", 40, "income", 40_000, "amount", 5000, "late", 0, "channel", "web", "product", product);
        Evaluator evaluator = Evaluator.of(model);
        return evaluator.scorer().outputs(evaluator.encode(loan::get))[0];
    }

    /** In this kind of cluster, they are the driver's own children. */
    private static List<ProcessHandle> executors() {
        return ProcessHandle.current()
                .children()
                .filter(child -> child.info().command().orElse("").endsWith("java"))
                .toList();
    }

    private static void checkMemory() throws IOException {
        List<ProcessHandle> processes = new ArrayList<>(executors());
        require(processes.size() == 2, "there are not two executors");
        processes.add(ProcessHandle.current());
        for (ProcessHandle process : processes) {
            String peak = Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .findFirst()
                    .orElseThrow();
            long kilobytes = Long.parseLong(peak.replaceAll("\\D", ""));
            System.out.printf(
                    "%s: at most %,d MB resident, %d CPU seconds.%n",
                    process.equals(ProcessHandle.current()) ? "Driver" : "Executor",
                    kilobytes * 1024 / 1_000_000,
                    process.info().totalCpuDuration().orElseThrow().toSeconds());
            require(kilobytes < MOST_KILOBYTES, "a process took more than 2 GB");
        }
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new IllegalStateException(problem);
        }
    }

    /** Notes each job's CPU time and what is kept, and kills an executor when asked to. */
    private static final class Watch extends SparkListener {
        private final SparkSession spark;
        private final List<Double> jobs = Collections.synchronizedList(new ArrayList<>());
        private final Map<Integer, Long> kept = new ConcurrentHashMap<>();
        private final AtomicInteger untilLoss = new AtomicInteger(-1);
        private final AtomicInteger lost = new AtomicInteger();
        private double seconds;
        private long shuffled;

        Watch(SparkSession spark) {
            this.spark = spark;
        }

        @Override
        public void onJobStart(SparkListenerJobStart job) {
            if (untilLoss.decrementAndGet() == 0) {
                executors().get(0).destroyForcibly();
            }
        }

        @Override
        public void onTaskEnd(SparkListenerTaskEnd task) {
            if (task.taskMetrics() != null) {
                seconds += task.taskMetrics().executorCpuTime() / 1e9;
                shuffled += task.taskMetrics().shuffleWriteMetrics().bytesWritten();
            }
        }

        @Override
        public void onJobEnd(SparkListenerJobEnd job) {
            jobs.add(Math.round(10 * seconds) / 10.0);
            seconds = 0;
            for (RDDInfo rdd : spark.sparkContext().getRDDStorageInfo()) {
                kept.merge(rdd.id(), rdd.memSize() + rdd.diskSize(), Math::max);
            }
        }

        @Override
        public void onExecutorRemoved(SparkListenerExecutorRemoved executor) {
            lost.incrementAndGet();
        }

        void report(long rows) {
            System.out.println("The tasks' CPU seconds, job by job: " + jobs);
            System.out.printf(
                    "Bytes a row: %d shuffled; kept as they are and coded: %s%n",
                    shuffled / rows,
                    kept.entrySet().stream()
                            .sorted(Map.Entry.comparingByKey())
                            .map(rdd -> rdd.getValue() / rows)
                            .toList());
        }
    }
}
