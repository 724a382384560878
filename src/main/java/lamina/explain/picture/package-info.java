/** Features and scores as SVG pictures, for the report and any other page. Uses only {@code explain}, {@code model} and {@code table}. */
@NullMarked
package lamina.explain.picture;

import org.jspecify.annotations.NullMarked;
