/** Rectangles cut by the best split again and again: PLS1's region sets, and boosted corrections. */
@NullMarked
package lamina.regions;

import org.jspecify.annotations.NullMarked;
