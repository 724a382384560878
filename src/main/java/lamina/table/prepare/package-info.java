/** Makes rows safe to learn from: IDs, keys, copies, rare values, counts, time, and the dealing of folds. */
@NullMarked
package lamina.table.prepare;

import org.jspecify.annotations.NullMarked;
