/** Hierarchical feature construction: layers of formulas, each built on those below. */
@NullMarked
package lamina.hfc;

import org.jspecify.annotations.NullMarked;
