/** Terms, regions and features in plain words, exactly as they are computed. */
@NullMarked
package lamina.model.wording;

import org.jspecify.annotations.NullMarked;
