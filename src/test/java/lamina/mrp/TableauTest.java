package lamina.mrp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds the packed elimination equal to plain sums. */
class TableauTest {
    private static final int OWN = 70;
    private static final int OTHERS = 30;
    private static final int WRONG = 4;

    @Property(tries = 60, seed = "1")
    void itFindsAPlantedDependencyAndCountsAsPlainSumsDo(@ForAll long seed) {
        Random random = new Random(seed);
        int prime = List.of(2, 3, 5, 7, 13, 17, 131).get(random.nextInt(7));
        int[][] columns = new int[6 + random.nextInt(18)][];
        Arrays.setAll(columns, unused -> random.ints(OWN + OTHERS, -200, 200).toArray());
        for (int row = 0; row < OWN; row++) {
            columns[0][row] = columns[1][row] - 3 * columns[2][row] + 5 + (row < WRONG ? 1 : 0);
        }
        Tableau tableau = new Tableau(
                prime,
                columns,
                IntStream.range(0, OWN).toArray(),
                IntStream.range(OWN, OWN + OTHERS).toArray());
        List<Integer> seen = new ArrayList<>();
        tableau.walk(random, 100_000, (vector, members, exceptions, failing) -> {
            int[] weights = tableau.weights(vector);
            long[] sums = new Dependency(weights, prime).sums(columns);
            assertThat(Arrays.stream(weights).filter(weight -> weight != 0)).hasSize(members);
            assertThat(IntStream.range(0, prime))
                    .anyMatch(rest -> misses(sums, 0, OWN, prime, rest) == exceptions
                            && misses(sums, OWN, OWN + OTHERS, prime, rest) == failing);
            seen.add(exceptions);
            return exceptions != WRONG;
        });
        assertThat(seen).contains(WRONG);
    }

    private static long misses(long[] sums, int from, int to, int prime, int rest) {
        return Arrays.stream(sums, from, to)
                .filter(sum -> Math.floorMod(sum, prime) != rest)
                .count();
    }
}
