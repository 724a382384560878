/** A model as one HTML page. Uses only {@code explain}, {@code model} and {@code table}. */
@NullMarked
package lamina.explain.report;

import org.jspecify.annotations.NullMarked;
