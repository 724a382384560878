package lamina.generate;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Pendulums timed on many planets, with an error of 1%. The period is 2 pi sqrt(length / gravity), whatever the rest. */
public final class Pendulums {
    public static final List<String> HEADER = List.of("length", "mass", "gravity", "temperature", "period");
    public static final int ROWS = 300;

    private Pendulums() {}

    /** An endless run of measurements. */
    public static Stream<List<String>> swings(long seed) {
        Random random = new Random(seed);
        return Stream.generate(() -> row(random));
    }

    private static List<String> row(Random random) {
        double error = 0.01 * random.nextGaussian();
        double length = (100 + random.nextInt(2900)) / 1000.0;
        double mass = (50 + random.nextInt(4950)) / 1000.0;
        double gravity = (160 + random.nextInt(2320)) / 100.0;
        double temperature = 5 + random.nextInt(30);
        double period = 2 * Math.PI * Math.sqrt(length / gravity) * (1 + error);
        return DoubleStream.of(length, mass, gravity, temperature, period)
                .mapToObj(value -> String.format(Locale.ROOT, "%.3f", value))
                .toList();
    }
}
