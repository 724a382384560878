/**
 * Learns from more rows than one machine holds: the search sees a sample, and its features are fitted and confirmed by sums
 * over all rows. This package has the facts and the solving; {@code rows} has all that runs where the rows are.
 */
@NullMarked
package lamina.batch;

import org.jspecify.annotations.NullMarked;
