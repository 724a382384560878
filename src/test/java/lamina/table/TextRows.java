package lamina.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.table.prepare.Codes;

/** Lines of CSV with random cells, the same in every run. */
abstract class TextRows extends Samples {
    final Random random = new Random(1);

    static List<String> rows(int count, IntFunction<String> row) {
        return IntStream.range(0, count).mapToObj(row).collect(Collectors.toCollection(ArrayList::new));
    }

    static List<String> times(int count, List<String> rows) {
        return rows(count * rows.size(), row -> rows.get(row % rows.size()));
    }

    static String csv(String header, List<String> rows) {
        return header + "\n" + String.join("\n", rows);
    }

    List<String> shuffled(List<String> rows) {
        List<String> copy = new ArrayList<>(rows);
        Collections.shuffle(copy, random);
        return copy;
    }

    String number() {
        return String.valueOf(Math.round(1e4 * random.nextGaussian()) / 1e4);
    }

    String coin() {
        return random.nextBoolean() ? "yes" : "no";
    }

    /** Two numbers and a class. */
    String noise() {
        return number() + "," + number() + "," + coin();
    }

    Examples examples(String header, List<String> rows) {
        return read(csv(header, rows)).examples();
    }

    static int groups(Examples examples) {
        return Codes.of(examples.groups()).count();
    }
}
