package lamina.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import lamina.Made;
import lamina.fit.loss.Loss;
import lamina.fit.sums.DesignMatrix;
import lamina.fit.sums.Vectors;
import org.junit.jupiter.api.Test;

class SolverTest {
    @Test
    void theGradientOfTheWholeObjectiveVanishesAtTheSolution() {
        Study study =
                Studies.of(Made.letters(300, 4, "abc", 1, (row, random) -> "class " + row.charAt(random.nextInt(3))));
        Loss loss = study.loss();
        DesignMatrix designs = new DesignMatrix(
                study.weakTables().stream()
                        .map(table -> study.block(table).design())
                        .toList(),
                300,
                loss.outputs());
        Fit start = study.start();
        double[] tilt = new Random(1)
                .doubles(start.evidence().gradientIn(designs).length)
                .toArray();
        Solver.Iterate end = new Solver(
                        designs,
                        loss::at,
                        loss::curvatureAlong,
                        move -> Vectors.times(2, move),
                        gradient -> gradient,
                        Solver.LONGEST_MOVE)
                .minimise(start.scores(), start.evidence(), tilt, 500, at -> 1e-9);
        double[] scores = Vectors.plus(start.scores(), 1, designs.times(end.move()));
        assertThat(Arrays.stream(end.move()).map(Math::abs).max().orElseThrow()).isGreaterThan(0.3);
        assertThat(end.scores()).containsExactly(scores, within(1e-9));
        assertThat(loss.at(scores).gradientIn(designs))
                .containsExactly(Vectors.plus(tilt, 2, end.move()), within(1e-2));
    }
}
