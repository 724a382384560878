/** A model for people to read: the summary, show, why, diff and the report. Uses only {@code model} and {@code table}. */
@NullMarked
package lamina.explain;

import org.jspecify.annotations.NullMarked;
