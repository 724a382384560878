import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import lamina.Lamina;
import lamina.LearnOptions;
import lamina.Learner;
import lamina.model.Model;
import lamina.model.RowReader;
import lamina.table.Dataset;
import lamina.table.ReadOptions;
import lamina.table.Table;

/** Times warm calls of the Java API for src/bench/run. Arguments: a model, and tables of three rising sizes. */
public final class JavaApi {
    /** Keeps the compiler from dropping a call. */
    static volatile Object result;

    public static void main(String[] args) {
        Model model = Lamina.load(Path.of(args[0]));
        for (String file : List.of(args[3], args[2])) {
            Supplier<Table> read = () -> RowReader.table(model, Path.of(file), new ReadOptions(), note -> {});
            Table table = read.get();
            best("RowReader.table", table.rows(), 5, read);
            best("Dataset.read", table.rows(), 3, () -> Dataset.read(Path.of(file), new ReadOptions()));
            best("predict", table.rows(), 15, () -> Lamina.predict(model, table));
            best("transform", table.rows(), 15, () -> Lamina.transform(model, table));
        }
        Learner learner = new Learner(new LearnOptions());
        for (String file : List.of(args[1], args[2])) {
            Dataset data = Dataset.read(Path.of(file), new ReadOptions());
            best("learn", data.examples().rows(), 2, () -> learner.learn(data));
        }
    }

    private static void best(String job, int rows, int times, Supplier<?> call) {
        long least = Long.MAX_VALUE;
        for (int time = 0; time < times; time++) {
            long start = System.nanoTime();
            result = call.get();
            least = Math.min(least, System.nanoTime() - start);
        }
        System.out.println("Java: " + job + "\t" + rows + "\t" + least / 1e9);
    }
}
