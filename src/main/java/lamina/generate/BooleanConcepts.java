package lamina.generate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Two concepts on 12 bits that show little or nothing in any small subspace. Each gives all 4,096 rows, shuffled. */
public final class BooleanConcepts {
    /** 5% of the rows, as in the 1996 paper. */
    public static final int ROWS = 205;

    private static final int BITS = 12;

    public static final List<String> HEADER = Stream.concat(
                    IntStream.rangeClosed(1, BITS).mapToObj(bit -> "x" + bit), Stream.of("class"))
            .toList();

    private BooleanConcepts() {}

    /** Yes if an odd number of x3 to x10 are 1. */
    public static Stream<List<String>> parity(long seed) {
        return rows(seed, bits -> Integer.bitCount((bits >> 2) & 0xFF) % 2 == 1);
    }

    /** x1, x2 and x3, worth 1, 2 and 4, number one of x4 to x11 from 0. Yes if that one is 1. */
    public static Stream<List<String>> multiplexer(long seed) {
        return rows(seed, bits -> bit(bits, 3 + (bits & 7)) == 1);
    }

    private static Stream<List<String>> rows(long seed, IntPredicate concept) {
        List<Integer> all =
                new ArrayList<>(IntStream.range(0, 1 << BITS).boxed().toList());
        Collections.shuffle(all, new Random(seed));
        return all.stream().map(bits -> Stream.concat(
                        IntStream.range(0, BITS).mapToObj(place -> Integer.toString(bit(bits, place))),
                        Stream.of(concept.test(bits) ? "yes" : "no"))
                .toList());
    }

    private static int bit(int bits, int place) {
        return (bits >> place) & 1;
    }
}
