package lamina.generate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Hands of five cards from a shuffled deck. Ranks run from 1, the ace, to 13, the king; the class names the hand. */
public final class Poker {
    public static final List<String> HEADER =
            List.of("suit1", "rank1", "suit2", "rank2", "suit3", "rank3", "suit4", "rank4", "suit5", "rank5", "class");
    private static final List<String> SUITS = List.of("hearts", "spades", "diamonds", "clubs");
    private static final int RANKS = 13;
    private static final int CARDS = 5;
    private static final int[] ACE_HIGH = {1, 10, 11, 12, 13};

    private Poker() {}

    /** An endless run of deals. */
    public static Stream<List<String>> hands(long seed) {
        Random random = new Random(seed);
        return Stream.generate(() -> row(IntStream.generate(() -> random.nextInt(SUITS.size() * RANKS))
                .distinct()
                .limit(CARDS)
                .toArray()));
    }

    private static List<String> row(int[] cards) {
        List<String> row = new ArrayList<>();
        for (int card : cards) {
            row.add(SUITS.get(card / RANKS));
            row.add(Integer.toString(card % RANKS + 1));
        }
        row.add(name(cards));
        return row;
    }

    /** The name of a hand, where a card is 13 times its suit, plus its rank, less 1. */
    static String name(int... cards) {
        int[] ranks = new int[CARDS];
        boolean flush = true;
        int pairs = 0;
        for (int card = 0; card < CARDS; card++) {
            ranks[card] = cards[card] % RANKS + 1;
            flush &= cards[card] / RANKS == cards[0] / RANKS;
            for (int earlier = 0; earlier < card; earlier++) {
                pairs += ranks[earlier] == ranks[card] ? 1 : 0;
            }
        }
        Arrays.sort(ranks);
        return switch (pairs) {
            case 1 -> "one_pair";
            case 2 -> "two_pairs";
            case 3 -> "three_of_a_kind";
            case 4 -> "full_house";
            case 6 -> "four_of_a_kind";
            default -> unpaired(ranks, flush);
        };
    }

    private static String unpaired(int[] ranks, boolean flush) {
        if (Arrays.equals(ranks, ACE_HIGH)) {
            return flush ? "royal_flush" : "straight";
        } else if (ranks[CARDS - 1] - ranks[0] == CARDS - 1) {
            return flush ? "straight_flush" : "straight";
        }
        return flush ? "flush" : "nothing";
    }
}
