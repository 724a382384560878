/** The training rows as small codes: a scale for each kind of column, and the tests on it. */
@NullMarked
package lamina.fit.bins;

import org.jspecify.annotations.NullMarked;
