/** The public API: learn, save, load, predict and transform. May use every package but {@code cli}. */
@NullMarked
package lamina;

import org.jspecify.annotations.NullMarked;
