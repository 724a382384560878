package lamina.knowledge;

import java.util.List;
import lamina.assurance.logic.Formula;

/** Formulas that are put forward for the layer above this one. */
public record Draft(Layer below, List<Formula> formulas) implements Transient {}
