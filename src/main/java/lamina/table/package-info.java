/** Columns and rows, and the readers that make them. Uses no other package of lamina. */
@NullMarked
package lamina.table;

import org.jspecify.annotations.NullMarked;
