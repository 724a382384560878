/** The likelihood of each kind of target, with its slope and curvature at every row. */
@NullMarked
package lamina.fit.loss;

import org.jspecify.annotations.NullMarked;
