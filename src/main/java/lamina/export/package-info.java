/** A model for other systems: one SQL query, or one DRL file. Uses only {@code model} and {@code table}. */
@NullMarked
package lamina.export;

import org.jspecify.annotations.NullMarked;
