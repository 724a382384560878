/** Features from numbers: weighted sums, power laws, totals of alike columns, parts of times, curves, and the target's own scale. */
@NullMarked
package lamina.numeric;

import org.jspecify.annotations.NullMarked;
