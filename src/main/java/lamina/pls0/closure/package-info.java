/** Level 3: operators, and the pattern groups that are closed under them. */
@NullMarked
package lamina.pls0.closure;

import org.jspecify.annotations.NullMarked;
