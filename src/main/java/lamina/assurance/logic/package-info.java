/**
 * The arithmetic of MRP and HFC: parities, counts and formulas over literals, scored on bit sets of a sample of the rows.
 * Uses {@code table}, {@code model} and {@code assurance}.
 */
@NullMarked
package lamina.assurance.logic;

import org.jspecify.annotations.NullMarked;
