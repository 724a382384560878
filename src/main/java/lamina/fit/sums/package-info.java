/** Sums of evidence over rows, and the designs that say which rows a feature touches. */
@NullMarked
package lamina.fit.sums;

import org.jspecify.annotations.NullMarked;
