/** The shapes of signals, in words and drawn on example rows. */
@NullMarked
package lamina.explain.signal;

import org.jspecify.annotations.NullMarked;
