package lamina.hfc;

import java.util.List;
import lamina.logic.Formula;
import lamina.select.Transient;

/** Formulas that are put forward for the layer above this one. */
public record Draft(Layer below, List<Formula> formulas) implements Transient {}
