/** What changed from one model to another. Uses only {@code explain}, {@code model} and {@code table}. */
@NullMarked
package lamina.explain.diff;

import org.jspecify.annotations.NullMarked;
