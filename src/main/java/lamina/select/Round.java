package lamina.select;

import java.util.List;
import lamina.fit.Fit;
import lamina.fit.Screening;
import lamina.fit.bins.Variable;
import lamina.pls0.cluster.GroundScreen;

/**
 * One pass through the phases, with what every screen starts from.
 *
 * @param number from 1
 * @param fit the features as they were fitted when it opened
 * @param survey the axes to build on, and the evidence that those features leave unexplained
 * @param ranked the axes, those that show most alone first
 */
public record Round(int number, Fit fit, Screening survey, List<Variable> ranked) {
    /** Opens a round on what an evaluation function leaves, with these columns beside the primitives. */
    public static Round open(int number, Evaluation evaluation, List<LayerColumn> layered) {
        Screening screening = new Screening(
                evaluation.study(),
                evaluation.fit(),
                layered.stream().map(LayerColumn::term).toList());
        return new Round(number, evaluation.fit(), screening, GroundScreen.ranked(screening));
    }

    /** The code length when it opened. */
    public double codeLength() {
        return fit.codeLength();
    }
}
