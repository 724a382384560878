/** The facts by which any method's candidates bid, win and are dropped, round by round. */
@NullMarked
package lamina.select;

import org.jspecify.annotations.NullMarked;
