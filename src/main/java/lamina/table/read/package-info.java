/** Turns cells into typed columns: numbers, dates and categories, however they are spelt. */
@NullMarked
package lamina.table.read;

import org.jspecify.annotations.NullMarked;
