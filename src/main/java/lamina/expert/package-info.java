/** The facts that an expert's rules insert, and {@code Primitive}, which they match. Uses {@code knowledge} and the packages beneath it. */
@NullMarked
package lamina.expert;

import org.jspecify.annotations.NullMarked;
