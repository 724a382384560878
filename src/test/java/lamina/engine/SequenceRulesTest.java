package lamina.engine;

import static lamina.Planted.DNA;
import static lamina.Planted.PROTEIN;
import static lamina.Planted.letters;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lamina.Made;
import lamina.Planted;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each rule of sequences.drl, on rows that fire it and on rows that just miss. */
class SequenceRulesTest {
    private static final Trial NOISE = dna(200, (random, yes) -> "");
    private static final Trial PLAIN = dna(200, (random, yes) -> yes ? "TGTA.ATA" : "");
    private static final Trial BLURRED = dna(
            500,
            (random, yes) -> yes ? Planted.eitherStrand(random, Planted.blurred(random, "CCACTAGAGGGC", 0.2)) : "");
    private static final Trial PALINDROME = dna(200, (random, yes) -> yes ? "CACGTG" : "");
    private static final Trial TWO =
            dna(300, (random, yes) -> yes ? random.nextBoolean() ? "GATTACCA" : "CGCGAGTC" : "");
    private static final Trial SHORT = of(100, (random, yes) -> letters(random, DNA, 12, ""));
    private static final Trial ALIGNED = of(
            200,
            (random, yes) -> letters(random, DNA, 20, "")
                    + letters(random, DNA, 2, yes ? "AG" : "")
                    + letters(random, DNA, 18, ""));
    private static final Trial ACIDS = of(200, (random, yes) -> letters(random, PROTEIN + (yes ? "DEDE" : ""), 34, ""));
    private static final Trial WORDS = of(400, (random, yes) -> {
        // Each class is written in many words of its own, none of which is common enough to be a motif.
        return random.ints(10, 0, 200)
                .mapToObj(word -> letters(new Random(1_000_003L * (2 * word + (yes ? 1 : 0))), DNA, 7, ""))
                .collect(Collectors.joining());
    });

    private record Case(String rule, Trial fires, Trial misses) {
        @Override
        public String toString() {
            return rule;
        }
    }

    private static Trial of(int rows, BiFunction<Random, Boolean, String> sequence) {
        return Trial.of(Planted.data(rows, sequence).examples());
    }

    private static Trial dna(int rows, BiFunction<Random, Boolean, String> motif) {
        return of(rows, (random, yes) -> letters(random, DNA, 30 + random.nextInt(20), motif.apply(random, yes)));
    }

    private static Stream<Case> cases() {
        Trial byPlace = SHORT.with("motif-rounds", 0).with("aligned-letters", 0);
        Trial known = BLURRED.knowing("rule \"known\" when then insert(new Motif(\"site\", \"CCACTAG\")); end");
        return Stream.of(
                new Case(
                        "Take up each sequence",
                        NOISE,
                        Trial.of(Made.letters(50, 2, "ab", 1, (row, random) -> row.charAt(0) == 'a'))),
                new Case("Read a sequence by its length and the shares of its letters", NOISE, byPlace),
                new Case("Read a sequence place by place if that is asked for", byPlace, NOISE),
                new Case("Read a short sequence of one length place by place", SHORT, ALIGNED),
                new Case(
                        "Read the places that tell more than the shares do, or all if the sequences prove aligned",
                        ALIGNED,
                        NOISE),
                new Case("Group the letters that act alike", ACIDS, NOISE),
                new Case("Seek a motif in the first two rounds, and in a round after one was accepted", NOISE, byPlace),
                new Case("Seed a motif with the word that explains most", PLAIN, NOISE),
                new Case("Seed a motif with the word that explains most on either strand", BLURRED, NOISE),
                new Case("Lay the best seed's matches on top of each other", PLAIN, NOISE),
                new Case(
                        "Close a motif under the reverse complement just where that pays",
                        PALINDROME.without("Seed a motif .* on either strand"),
                        NOISE),
                new Case("Count the matches of a plain motif", PLAIN, NOISE),
                new Case("Merge a motif's matches and near matches into a weight table", BLURRED, PLAIN),
                new Case(
                        "Also fit a weight table to one strand if that comes close",
                        BLURRED.with("share-for-one-strand", 0.1),
                        BLURRED),
                new Case("Start a weight table from an expert's motif", known, BLURRED),
                new Case("An accepted motif is an axis for the next layer", PLAIN, ACIDS),
                new Case("Cluster a new motif with each other one", TWO, PLAIN),
                new Case("Weigh every short word on what the features leave", WORDS, PLAIN),
                new Case("Propose the weights of short words that gain most", WORDS, NOISE),
                new Case(
                        "Take the short words if no rule refuses them",
                        WORDS,
                        WORDS.knowing("rule \"no\" when $c : Candidate() then insert(new Veto($c, \"no\")); end")),
                new Case("The short words that were taken are part of the model", WORDS, NOISE));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aRuleFiresWhereItShouldAndNotOtherwise(Case each) {
        assertThat(each.fires.firings(each.rule)).isPositive();
        assertThat(each.misses.firings(each.rule)).isZero();
    }
}
