/** The one language for features, the evaluation function over them, and its file. Uses only {@code table}. */
@NullMarked
package lamina.model;

import org.jspecify.annotations.NullMarked;
