/** A model as JSON, and the migrations of older formats. */
@NullMarked
package lamina.model.file;

import org.jspecify.annotations.NullMarked;
