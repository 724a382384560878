package lamina.fit.sums;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lamina.Made;
import lamina.fit.Proposal;
import lamina.fit.Studies;
import lamina.fit.Study;
import lamina.model.Feature;
import lamina.model.Member;
import lamina.table.Bits;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** The unrolled and joined passes over rows against sums taken row by row. */
class DesignsTest {
    private static final int ROWS = 700;

    private static List<Design> designs(long seed) {
        Study study = Studies.of(Made.letters(ROWS, 7, "abc", seed, (row, random) -> random.nextBoolean()));
        List<Member> all = study.variables().primitives().stream()
                .map(axis -> Member.of(axis.term()))
                .toList();
        Feature first = study.weakTables().get(0).feature();
        List<Feature> features =
                study.weakTables().stream().map(Proposal::feature).collect(Collectors.toList());
        features.add(new Feature(first.regions(), all));
        features.add(new Feature(first.regions().subList(0, 1), first.members()));
        Collections.shuffle(features, new Random(seed));
        return features.stream()
                .map(feature -> Design.of(feature, study.variables()))
                .toList();
    }

    @Property(seed = "1", tries = 21)
    void passesGiveWhatTheCountsSay(@ForAll long seed) {
        Random random = new Random(seed);
        int outputs = 1 + Math.floorMod(seed, 7);
        List<Design> each = designs(seed);
        DesignMatrix together = new DesignMatrix(each, ROWS, outputs);
        double[] values = random.doubles(ROWS * outputs).toArray();
        double[][] utilities = each.stream()
                .map(design -> random.doubles((long) design.regions() * outputs).toArray())
                .toArray(double[][]::new);
        double[] gathered = together.gather(values, Vectors.totals(values, outputs));
        assertThat(together.base(gathered)).isEqualTo(Vectors.totals(values, outputs));
        double[] base = random.doubles(outputs).toArray();
        double[] plainScores = Vectors.repeat(base, ROWS);
        for (int d = 0; d < each.size(); d++) {
            double[] plainSums = new double[utilities[d].length];
            for (int i = 0; i < plainSums.length; i++) {
                double[] counts = each.get(d).counts(i / outputs, ROWS);
                for (int row = 0; row < ROWS; row++) {
                    plainSums[i] += counts[row] * values[row * outputs + i % outputs];
                    plainScores[row * outputs + i % outputs] += counts[row] * utilities[d][i];
                }
            }
            assertThat(together.part(d, gathered)).containsExactly(plainSums, within(1e-9));
        }
        double[] scores = together.times(together.vector(base, d -> utilities[d]));
        assertThat(scores).containsExactly(plainScores, within(1e-9));
    }

    @Property(seed = "3")
    void theLowestBitIsTheLibrarys(@ForAll long word, @ForAll @IntRange(max = 63) int bit) {
        assertThat(Bits.lowest((word | 1) << bit)).isEqualTo(Long.numberOfTrailingZeros((word | 1) << bit));
    }

    @Property(seed = "2", tries = 21)
    void aTallySumsTheListedRows(@ForAll long seed) {
        Random random = new Random(seed);
        int outputs = 1 + Math.floorMod(seed, 7);
        Evidence evidence = new Evidence(
                outputs,
                0,
                random.doubles(50L * outputs).toArray(),
                random.doubles(50L * outputs).toArray());
        short[] codes = new short[50];
        IntStream.range(0, codes.length).forEach(row -> codes[row] = (short) random.nextInt(4));
        int[] rows = random.ints(30, 0, 50).toArray();
        double[] plain = new double[4 * 2 * outputs];
        for (int row : Arrays.copyOf(rows, 20)) {
            for (int k = 0; k < outputs; k++) {
                plain[2 * codes[row] * outputs + k] += evidence.gradient()[row * outputs + k];
                plain[(2 * codes[row] + 1) * outputs + k] += evidence.curvature()[row * outputs + k];
            }
        }
        assertThat(evidence.tally(codes, rows, 20, new double[plain.length])).containsExactly(plain, within(1e-12));
    }

    @Property(seed = "4", tries = 21)
    void mappingFourLinesAtATimeGivesEachDotProduct(@ForAll long seed) {
        Random random = new Random(seed);
        int outputs = 1 + Math.floorMod(seed, 11);
        double[][] lines = new double[outputs][];
        Arrays.setAll(lines, j -> random.doubles(outputs).toArray());
        double[] values = random.doubles(9L * outputs).toArray();
        double[] plain = new double[values.length];
        for (int i = 0; i < plain.length; i++) {
            for (int k = 0; k < outputs; k++) {
                plain[i] += values[i - i % outputs + k] * lines[i % outputs][k];
            }
        }
        assertThat(Vectors.mapped(values, lines)).containsExactly(plain, within(1e-12));
    }
}
