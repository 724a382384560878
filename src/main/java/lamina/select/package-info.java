/** The facts by which any method's candidates bid, win and are dropped, round by round. Its rules are in {@code rules/select}. */
@NullMarked
package lamina.select;

import org.jspecify.annotations.NullMarked;
