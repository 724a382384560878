package lamina.model;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.table.Categories;
import org.jspecify.annotations.Nullable;

/**
 * What a model predicts. A numeric target has no classes and one output, the prediction. Two classes have one output,
 * the log-odds of the second. More classes have one output each, and a softmax turns them into probabilities.
 *
 * @param baseline the training rows' share of each class, or their mean: the answer of one who always guesses
 * @param threshold if set, its class is predicted from its probability up, and the likeliest other class below it
 */
public record Target(
        String name,
        List<String> classes,
        List<Double> baseline,
        @Nullable Threshold threshold,
        Link link) {
    /** A class is rare with less than this part of an even share of the rows. */
    private static final double RARE = 0.5;

    /** How the sum of the base and the effects becomes an output. */
    public enum Link {
        /** The sum is the output. */
        IDENTITY,
        /** The sum is the logarithm of a numeric prediction, so effects multiply. */
        LOG,
        /** The sum is the prediction of a number that is never negative, and a sum below 0 counts as 0. */
        NOT_NEGATIVE;

        public double output(double sum) {
            return this == LOG ? StrictMath.exp(sum) : this == NOT_NEGATIVE ? Math.max(0, sum) : sum;
        }
    }

    /** A target whose outputs are plain sums. */
    public Target(String name, List<String> classes, List<Double> baseline, @Nullable Threshold threshold) {
        this(name, classes, baseline, threshold, Link.IDENTITY);
    }

    public Target withThreshold(@Nullable Threshold other) {
        return new Target(name, classes, baseline, other, link);
    }

    public Target withBaseline(List<Double> other) {
        return new Target(name, classes, other, threshold, link);
    }

    /** A class and the probability from which it is predicted. */
    public record Threshold(String label, double probability) {}

    public boolean numeric() {
        return classes.isEmpty();
    }

    public int outputs() {
        return classes.size() > 2 ? classes.size() : 1;
    }

    /** The columns for something that has a value for each output: NAME, or NAME:CLASS for each of many classes. */
    public Stream<String> perOutput(String column) {
        return outputs() == 1 ? Stream.of(column) : classes.stream().map(label -> column + ":" + label);
    }

    /** A class as the model spells it, if this text is read as one; else the text. */
    public String spelt(String text) {
        int code = new Categories(classes).code(text);
        return code == Categories.UNSEEN ? text : classes.get(code);
    }

    /** The classes for which accuracy says little, the rarest first. */
    public List<String> rareClasses() {
        return IntStream.range(0, classes.size())
                .filter(label -> baseline.get(label) < RARE / classes.size())
                .boxed()
                .sorted(Comparator.comparing(baseline::get))
                .map(classes::get)
                .toList();
    }
}
