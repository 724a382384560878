/** The passes over a table that lies in parts: its census, its sample, its coding, and sums. None of them decides anything. */
@NullMarked
package lamina.batch.rows;

import org.jspecify.annotations.NullMarked;
