package lamina.model.window;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lamina.model.Term;
import lamina.table.Nucleotides;
import org.jspecify.annotations.Nullable;

/**
 * A motif. Its score is the sum, over its places, of the weight of the letter that stands there. A letter that it does not
 * list weighs 0. It is plain if every weight is 0 or 1: the score then counts the places that match.
 *
 * @param weights for each place, one for each of the letters
 * @param bothStrands whether a score is the better of the two strands'
 */
public record WeightTable(Term.Input of, List<String> letters, List<List<Double>> weights, boolean bothStrands)
        implements Window, LetterWindow {
    public WeightTable {
        letters = List.copyOf(letters);
        weights = weights.stream().map(List::copyOf).toList();
    }

    /** A plain motif, from the letters that each place allows. A place with none allows any. */
    public static WeightTable plain(Term.Input sequence, List<List<String>> places, boolean bothStrands) {
        List<String> letters =
                places.stream().flatMap(List::stream).distinct().sorted().toList();
        return new WeightTable(
                sequence,
                letters,
                places.stream()
                        .map(place -> letters.stream()
                                .map(letter -> place.contains(letter) ? 1.0 : 0.0)
                                .toList())
                        .toList(),
                bothStrands);
    }

    /** The number of a sequence's letters. */
    public static Term.Pooled length(Term.Input sequence) {
        return plain(sequence, List.of(List.of()), false).matches(Stretch.ALL);
    }

    /** The share of a sequence's letters that are among these. */
    public static Term.Pooled share(Term.Input sequence, List<String> letters) {
        return new Term.Pooled(plain(sequence, List.of(letters), false), Stretch.ALL, Pool.share(0));
    }

    /** The number of places at which a plain motif matches in full. Matches may overlap. */
    public Term.Pooled matches(Stretch stretch) {
        return new Term.Pooled(this, stretch, Pool.count(best() - 1));
    }

    /** Whether a term reads a motif, and not merely a share of letters or the length. */
    public static boolean isMotif(Term.Pooled term) {
        return term.window() instanceof WeightTable table && term.pool().kind() != Pool.Kind.SHARE && table.best() > 0;
    }

    /** How likely each of some letters is at a place: evenly among those that a plain motif allows, or as e to their weights. */
    public double[] probabilities(int place, List<String> alphabet) {
        double top = alphabet.stream()
                .mapToDouble(letter -> weight(place, letter))
                .max()
                .orElse(0);
        boolean plain = isPlain();
        double[] odds = alphabet.stream()
                .mapToDouble(letter -> weight(place, letter) - top)
                .map(behind -> plain && behind < 0 ? 0 : StrictMath.exp(behind))
                .toArray();
        double total = Arrays.stream(odds).sum();
        return Arrays.stream(odds).map(own -> own / total).toArray();
    }

    public int span() {
        return weights.size();
    }

    public boolean isPlain() {
        return weights.stream().flatMap(List::stream).allMatch(weight -> weight == 0 || weight == 1);
    }

    /** The highest score that any letters can get. */
    public double best() {
        return weights.stream()
                .mapToDouble(place -> place.stream().reduce(0.0, Math::max))
                .sum();
    }

    public double weight(int place, String letter) {
        return letters.contains(letter) ? weights.get(place).get(letters.indexOf(letter)) : 0;
    }

    /** The score of as many letters as it has places: as they stand, or on the other strand. */
    public double score(List<String> site, boolean otherStrand) {
        double score = 0;
        for (int place = 0; place < span(); place++) {
            score += otherStrand
                    ? weight(place, Nucleotides.complement(site.get(span() - 1 - place), letters))
                    : weight(place, site.get(place));
        }
        return score;
    }

    @Override
    public List<Term> parts() {
        return List.of(of);
    }

    @Override
    public boolean sound() {
        return !weights.isEmpty()
                && Set.copyOf(letters).size() == letters.size()
                && letters.stream().allMatch(letter -> letter.codePointCount(0, letter.length()) == 1)
                && weights.stream()
                        .allMatch(place -> place.size() == letters.size()
                                && place.stream().allMatch(weight -> Double.isFinite(weight * span())));
    }

    @Override
    public boolean symmetric() {
        return bothStrands
                || IntStream.range(0, span()).allMatch(place -> Nucleotides.bases(letters).stream()
                        .allMatch(base -> weight(place, base)
                                == weight(span() - 1 - place, Nucleotides.complement(base, letters))));
    }

    @Override
    public int fitted() {
        return isPlain() ? 0 : span() * (letters.size() - 1);
    }

    @Override
    public double[] scores(Function<Term, @Nullable Object> value, Stretch stretch) {
        List<String> sequence = value.apply(of) instanceof String text
                ? text.codePoints().mapToObj(Character::toString).toList()
                : List.of();
        return IntStream.rangeClosed(stretch.start(sequence.size()), stretch.end(sequence.size()) - span())
                .mapToObj(start -> sequence.subList(start, start + span()))
                .mapToDouble(site -> bothStrands ? Math.max(score(site, false), score(site, true)) : score(site, false))
                .toArray();
    }

    @Override
    public Scan scan() {
        LetterCodes codes = LetterCodes.of(letters, bothStrands);
        double[][] forward = byCode(codes, letter -> letter);
        double[][] backward = byCode(codes, letter -> Nucleotides.complement(letter, letters));
        return (points, stretch) -> {
            int[] coded = codes.of(points, stretch.start(points.length), stretch.end(points.length));
            double[] scores = slide(forward, coded, 0, 1);
            if (bothStrands) {
                double[] other = slide(backward, coded, span() - 1, -1);
                for (int at = 0; at < scores.length; at++) {
                    scores[at] = other[at] > scores[at] ? other[at] : scores[at];
                }
            }
            return scores;
        };
    }

    private double[][] byCode(LetterCodes codes, UnaryOperator<String> readAs) {
        return IntStream.range(0, span())
                .mapToObj(place -> DoubleStream.concat(
                                codes.letters().stream().mapToDouble(letter -> weight(place, readAs.apply(letter))),
                                DoubleStream.of(0))
                        .toArray())
                .toArray(double[][]::new);
    }

    /** Adds the weights in the order of the places, so that the sums agree with the plain ones to the last bit. */
    private static double[] slide(double[][] table, int[] coded, int first, int step) {
        double[] scores = new double[Math.max(0, coded.length - table.length + 1)];
        for (int place = 0, offset = first; place < table.length; place++, offset += step) {
            double[] own = table[place];
            for (int at = 0; at < scores.length; at++) {
                scores[at] += own[coded[at + offset]];
            }
        }
        return scores;
    }
}
