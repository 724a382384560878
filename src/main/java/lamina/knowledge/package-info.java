/**
 * The facts that rules match on: the three knowledge levels, candidates and their selection.
 * Their methods hand the arithmetic to {@code assurance}. Uses {@code table}, {@code model} and {@code assurance}.
 */
@NullMarked
package lamina.knowledge;

import org.jspecify.annotations.NullMarked;
