package lamina.explain.picture;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lamina.model.Feature;
import lamina.model.Model;
import lamina.model.Term;
import lamina.model.window.LetterWindow;
import lamina.model.window.WeightTable;
import lamina.model.wording.Wording;
import lamina.model.wording.WordingOfMotifs;
import lamina.table.Nucleotides;

/** A motif as a sequence logo: a stack of letters at each place, as high as the place is informative. */
public final class SequenceLogo {
    private static final double STEP = 26;
    private static final double HEIGHT = 90;
    private static final double LEFT = 34;
    private static final double TOP = 8;
    private static final double FOOT = 20;

    /** The usual colours of the bases, and of amino acids by their chemistry. */
    private static final List<String> BASES = List.of("A", "C", "G", "TU");

    private static final List<String> RESIDUES = List.of("GSTYCQN", "KRH", "", "DE");

    private SequenceLogo() {}

    /**
     * One for each motif of a feature.
     *
     * @param counts what {@link MotifCounts} says of each, if rows were given
     */
    public static List<Picture> of(Model model, Feature feature, Map<Term, String> counts) {
        return LetterWindow.within(feature)
                .filter(WeightTable::isMotif)
                .map(term -> {
                    WeightTable motif = (WeightTable) term.window();
                    return new Picture(
                            List.of(drawing(motif, alphabet(model, motif))),
                            "The motif " + WordingOfMotifs.spelling(motif)
                                    + ". A stack is as high as its place is informative, and "
                                    + (motif.isPlain()
                                            ? "holds the letters that match there. "
                                            : "its letters share it in proportion to e to their weights. ")
                                    + counts.getOrDefault(term, "Give the report a data file to count it by class."));
                })
                .toList();
    }

    private static List<String> alphabet(Model model, WeightTable motif) {
        List<String> seen = model.inputs().stream()
                .filter(input -> input.name().equals(motif.of().column()))
                .flatMap(input -> input.values().stream())
                .toList();
        return Stream.concat(
                        (Nucleotides.among(seen) ? Nucleotides.bases(seen) : seen).stream(), motif.letters().stream())
                .distinct()
                .toList();
    }

    private static String drawing(WeightTable motif, List<String> letters) {
        List<double[]> places = IntStream.range(0, motif.span())
                .mapToObj(place -> motif.probabilities(place, letters))
                .toList();
        double top = Math.max(
                0.1,
                Math.ceil(10
                                        * places.stream()
                                                .mapToDouble(SequenceLogo::bits)
                                                .max()
                                                .orElse(0)
                                - 1e-9)
                        / 10);
        double floor = TOP + HEIGHT;
        SvgDrawing svg = new SvgDrawing(
                        LEFT + STEP * places.size() + 4,
                        floor + FOOT,
                        "Sequence logo of " + WordingOfMotifs.spelling(motif))
                .line("axis", LEFT - 2, TOP, LEFT - 2, floor)
                .text("end", LEFT - 6, TOP, Wording.number(top), 5)
                .text("end", LEFT - 6, TOP + HEIGHT / 2, "bits", 5)
                .text("end", LEFT - 6, floor, "0", 5);
        for (int place = 0; place < places.size(); place++) {
            double[] shares = places.get(place);
            double x = LEFT + STEP * (place + 0.5);
            double y = floor;
            for (int letter : IntStream.range(0, shares.length)
                    .boxed()
                    .sorted(Comparator.comparingDouble(at -> shares[at]))
                    .toList()) {
                double height = shares[letter] * bits(shares) / top * HEIGHT;
                if (height >= 1) {
                    svg.letter(
                            "logo ink" + ink(letters.get(letter), letters),
                            x,
                            y,
                            STEP - 2,
                            height,
                            letters.get(letter));
                }
                y -= height;
            }
            svg.text("middle", x, floor + FOOT / 2 + 1, Integer.toString(place + 1), 4);
        }
        return svg.toString();
    }

    private static double bits(double[] shares) {
        double entropy = Arrays.stream(shares)
                .filter(share -> share > 0)
                .map(share -> -share * Math.log(share))
                .sum();
        return Math.max(0, Math.log(shares.length) - entropy) / Math.log(2);
    }

    private static int ink(String letter, List<String> letters) {
        List<String> groups = Nucleotides.among(letters) ? BASES : RESIDUES;
        return IntStream.range(0, groups.size())
                .filter(group -> groups.get(group).contains(letter))
                .findFirst()
                .orElse(groups.size());
    }
}
