package lamina.engine;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import lamina.LearnOptions;
import lamina.Learner;
import lamina.engine.trace.Trace;
import lamina.fit.Settings;
import lamina.model.Model;
import lamina.model.wording.Wording;
import lamina.table.Dataset;
import lamina.table.Examples;
import lamina.table.Reading;

/** Generated rows of a concept, and what one search makes of them. */
record Concept(int columns, Function<Random, Object> cell, Function<int[], Object> target, int rows, double flipped) {
    /** On 205 rows of bits. */
    static Concept onBits(int columns, Predicate<int[]> holds) {
        return new Concept(columns, random -> random.nextInt(2), x -> holds.test(x) ? "yes" : "no", 205, 0);
    }

    static Concept parity(int bits, int columns) {
        return onBits(columns, x -> ones(x, 0, bits) % 2 == 1);
    }

    /** Classes that are drawn at random. */
    static Concept noise(int columns) {
        return onBits(columns, x -> true).flipping(0.5);
    }

    static int ones(int[] x, int from, int to) {
        return Arrays.stream(x, from, to).sum();
    }

    Concept flipping(double share) {
        return new Concept(columns, cell, target, rows, share);
    }

    Concept on(int otherRows) {
        return new Concept(columns, cell, target, otherRows, flipped);
    }

    /** A text stands for its first letter's place in the alphabet, from 0. */
    Examples examples(long seed) {
        Random random = new Random(seed);
        return Experts.examples(Experts.rows(rows, columns, () -> cell.apply(random)), row -> {
            Object label = target.apply(row.values().stream()
                    .mapToInt(value -> value instanceof String text ? text.charAt(0) - 'a' : (Integer) value)
                    .toArray());
            return random.nextDouble() >= flipped ? label : label.equals("yes") ? "no" : "yes";
        });
    }

    /** Settings are given as a name and a value, by turns. */
    Outcome learn(String method, Object... settings) {
        LearnOptions options = new LearnOptions().method(LearnOptions.Method.valueOf(method.toUpperCase(Locale.ROOT)));
        for (int i = 0; i < settings.length; i += 2) {
            options.setting((String) settings[i], settings[i + 1]);
        }
        return learn(options);
    }

    Outcome learn(LearnOptions options) {
        try (Search search =
                new Learner(options).search(new Dataset(examples(1), Reading.PLAIN, List.of(), List.of(), List.of()))) {
            Model model = search.run();
            return new Outcome(
                    model,
                    search.session().trace(),
                    search.settings(),
                    flipping(0).on(500).examples(2));
        }
    }

    record Outcome(Model model, Trace trace, Settings settings, Examples unseen) {
        long fired(String rule) {
            return trace.count(rule);
        }

        double accuracy() {
            return Experts.accuracy(model, unseen);
        }

        List<String> definitions() {
            return model.effects().stream()
                    .map(effect -> Wording.of(effect.feature()))
                    .toList();
        }

        List<String> methods() {
            return model.effects().stream()
                    .map(effect -> effect.origin().method())
                    .toList();
        }
    }
}
