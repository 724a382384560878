/** A model in words: the summary, show and why. Its subpackages draw and compare. Uses only {@code model} and {@code table}. */
@NullMarked
package lamina.explain;

import org.jspecify.annotations.NullMarked;
