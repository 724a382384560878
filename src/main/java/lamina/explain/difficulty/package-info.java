/** How hard a concept is to learn from a table. Uses only {@code explain}, {@code model} and {@code table}. */
@NullMarked
package lamina.explain.difficulty;

import org.jspecify.annotations.NullMarked;
