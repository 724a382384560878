/** Example data that lamina makes itself, as rows of text. Uses no other package of lamina. */
@NullMarked
package lamina.generate;

import org.jspecify.annotations.NullMarked;
