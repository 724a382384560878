/** Fits features together by penalised likelihood, and prices them by assurance. Uses {@code table} and {@code model}. */
@NullMarked
package lamina.fit;

import org.jspecify.annotations.NullMarked;
