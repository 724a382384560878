/** Takes a model on to new rows, with its utilities and their precisions as the prior. */
@NullMarked
package lamina.update;

import org.jspecify.annotations.NullMarked;
