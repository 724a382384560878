/** The parts of a pooled term: a window, the stretch that it slides along, and how its scores are pooled. */
@NullMarked
package lamina.model.window;

import org.jspecify.annotations.NullMarked;
