package lamina.engine;

import java.util.Arrays;
import java.util.List;
import lamina.fit.Study;
import lamina.model.Effect;
import lamina.model.Evaluator;
import lamina.model.Model;
import lamina.model.Target;
import lamina.select.Evaluation;

/** What a finished model leaves unexplained. */
final class Remainder {
    private Remainder() {}

    /** The start of a search on what some of a model's effects leave. */
    static Evaluation beyond(Model model, List<Effect> effects, Study study) {
        Target target = model.target();
        // A study goes on from the sums, which are the outputs where there is no link.
        Model part = new Model(
                new Target(target.name(), target.classes(), target.baseline(), null),
                model.inputs(),
                model.base(),
                effects,
                model.provenance());
        double[] outputs = Arrays.stream(
                        Evaluator.of(part).outputs(study.examples().inputs()))
                .flatMapToDouble(Arrays::stream)
                .toArray();
        return new Evaluation(study.beyond(outputs));
    }
}
