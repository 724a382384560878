/** Makes a finished search's model shorter: fewer features, fewer regions, plainer conditions. It uses fit and select. */
@NullMarked
package lamina.simplify;

import org.jspecify.annotations.NullMarked;
