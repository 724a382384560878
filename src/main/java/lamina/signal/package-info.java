/** Features from signals and numeric grids: levels, rises, bends and short shapes, pooled over places. */
@NullMarked
package lamina.signal;

import org.jspecify.annotations.NullMarked;
