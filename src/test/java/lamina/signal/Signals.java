package lamina.signal;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.Rows;
import lamina.table.Examples;

/** Made-up signals, in columns t1, t2 and so on, with the target y. */
public final class Signals {
    private Signals() {}

    /** The values of a row, and its target. */
    public record Drawn(double[] values, Object target) {}

    public static Examples of(int places, int rows, long seed, BiFunction<Random, Integer, Drawn> draw) {
        return named(place -> "t" + (place + 1), places, rows, seed, draw);
    }

    public static Examples named(
            IntFunction<String> name, int places, int rows, long seed, BiFunction<Random, Integer, Drawn> draw) {
        String header = IntStream.range(0, places).mapToObj(name).collect(Collectors.joining(",", "", ",y"));
        return Rows.of(header, rows, seed, (random, at) -> {
            Drawn drawn = draw.apply(random, at);
            List<Object> cells = new ArrayList<>();
            for (double value : drawn.values) {
                cells.add(Double.isNaN(value) ? null : Math.rint(1000 * value) / 1000);
            }
            cells.add(drawn.target);
            return cells.toArray();
        });
    }

    /** A drifting line, with a notch somewhere in every other row. */
    public static Examples notches(int places, int rows, long seed) {
        return of(places, rows, seed, (random, at) -> notch(places, random, at));
    }

    public static Drawn notch(int places, Random random, int at) {
        double level = 5 * random.nextGaussian();
        double slope = 0.05 * random.nextGaussian();
        int middle = random.nextInt(5, places - 5);
        return new Drawn(
                IntStream.range(0, places)
                        .mapToDouble(t -> level
                                + slope * t
                                + 0.1 * random.nextGaussian()
                                - at % 2 * 2 * Math.exp(-Math.pow((t - middle) / 2.0, 2)))
                        .toArray(),
                at % 2 == 0 ? "whole" : "cracked");
    }

    /** Noisy waves of any phase, whose class is their length. No one shape tells them apart. */
    public static Examples waves(int places, int classes, int rows, long seed) {
        return of(places, rows, seed, (random, at) -> wave(places, at % classes, random));
    }

    public static Drawn wave(int places, int kind, Random random) {
        double phase = random.nextDouble(7);
        double length = 7 * Math.pow(1.35, kind + 0.1 * random.nextGaussian());
        return new Drawn(
                IntStream.range(0, places)
                        .mapToDouble(t -> Math.sin(phase + 2 * Math.PI * t / length) + 0.6 * random.nextGaussian())
                        .toArray(),
                "wave " + kind);
    }

    /** Standard normal values, each of which correlates with the one before by this much. */
    public static double[] chain(int places, double correlation, Random random) {
        double[] values = new double[places];
        values[0] = random.nextGaussian();
        for (int t = 1; t < places; t++) {
            values[t] = correlation * values[t - 1] + Math.sqrt(1 - correlation * correlation) * random.nextGaussian();
        }
        return values;
    }

    /** Images of 6 by 6, with a bright stroke across or down, anywhere. */
    public static Examples strokes(int rows, long seed) {
        return of(36, rows, seed, (random, at) -> {
            double light = random.nextGaussian();
            double[] image = IntStream.range(0, 36)
                    .mapToDouble(cell -> light + 0.2 * random.nextGaussian())
                    .toArray();
            int first = 6 * random.nextInt(4) + random.nextInt(4);
            IntStream.range(0, 3).forEach(step -> image[first + step * (at % 2 == 0 ? 1 : 6)] += 2);
            return new Drawn(image, at % 2 == 0 ? "across" : "down");
        });
    }
}
