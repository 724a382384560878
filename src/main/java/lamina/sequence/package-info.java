/** Features from sequences of letters: shares, places, motifs and short words. It builds on fit, select and numeric. */
@NullMarked
package lamina.sequence;

import org.jspecify.annotations.NullMarked;
