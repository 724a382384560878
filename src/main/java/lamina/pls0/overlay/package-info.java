/** Level 2: overlays of subspaces, and the pattern classes that they merge into. */
@NullMarked
package lamina.pls0.overlay;

import org.jspecify.annotations.NullMarked;
