/** The arithmetic beneath the rules: counting, splitting and fitting. Uses {@code table} and {@code model}. */
@NullMarked
package lamina.assurance;

import org.jspecify.annotations.NullMarked;
