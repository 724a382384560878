package lamina.select;

import java.util.Set;
import lamina.fit.Fit;
import lamina.fit.Proposal;

/**
 * A trial of the evaluation function without something.
 *
 * @param worth the assurance that would be lost
 * @param proven the features that were found to pay, and need no new trial in this round
 */
public record Drop(Fit rest, double worth, Set<Proposal> proven) {}
