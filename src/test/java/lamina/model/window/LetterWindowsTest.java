package lamina.model.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.Planted;
import lamina.model.PlainEvaluator;
import lamina.model.Term;
import lamina.table.Sequences;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LetterWindowsTest {
    private static final Term.Input SEQUENCE = new Term.Input("s");

    private static Window window(Random random) {
        List<String> letters = random.nextBoolean() ? List.of("A", "C", "G", "T") : List.of("A", "U", "𝔸");
        if (random.nextBoolean()) {
            return new WeightTable(
                    SEQUENCE,
                    letters,
                    Stream.generate(() -> random.doubles(letters.size()).boxed().toList())
                            .limit(1 + random.nextInt(5))
                            .toList(),
                    random.nextBoolean());
        }
        Map<String, Double> words = new HashMap<>();
        for (int word = 0; word < 12; word++) {
            words.put(
                    random.ints(2, 0, letters.size())
                            .mapToObj(letters::get)
                            .collect(Collectors.joining(".".repeat(word % 3))),
                    random.nextGaussian());
        }
        return new WordTable(SEQUENCE, words, random.nextBoolean());
    }

    @Property(tries = 500, seed = "1")
    void aScanGivesThePlainScores(@ForAll long seed) {
        Random random = new Random(seed);
        Window window = window(random);
        String text = Planted.letters(random, "ACGTUN.", random.nextInt(20), "")
                .replace("N", random.nextBoolean() ? "N" : "𝔸");
        int[] ends = {1, 2, 9, -1, -4};
        Stretch stretch = new Stretch(ends[random.nextInt(ends.length)], ends[random.nextInt(ends.length)]);
        assertThat(((LetterWindow) window).scan().scores(Sequences.codePoints(text), stretch))
                .containsExactly(window.scores(part -> text, stretch));
    }

    @Test
    void matchesOverlapAndAPalindromeCountsOnce() {
        WeightTable site = WeightTable.plain(SEQUENCE, List.of(List.of("A"), List.of(), List.of("T")), true);
        assertThat(PlainEvaluator.value(site.matches(Stretch.ALL), column -> "AATTGACT"))
                .isEqualTo(3.0);
        assertThat(PlainEvaluator.value(site.matches(new Stretch(-3, -1)), column -> "AATTGACT"))
                .isEqualTo(1.0);
        assertThat(PlainEvaluator.value(site.matches(Stretch.ALL), column -> null))
                .isNull();
        assertThat(PlainEvaluator.value(WeightTable.length(SEQUENCE), column -> "AN𝔸"))
                .isEqualTo(3.0);
        assertThat(Pool.SOFT_BEST.of(new double[] {2, 2, -50})).isEqualTo(2 + StrictMath.log(2));
    }
}
