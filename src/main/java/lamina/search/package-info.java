/**
 * Puzzles and games that make their own data: their searches, and the loops that learn from them. Uses only
 * {@code model} and {@code table}; training is handed a {@link lamina.search.Induction}.
 */
@NullMarked
package lamina.search;

import org.jspecify.annotations.NullMarked;
