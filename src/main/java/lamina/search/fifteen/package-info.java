/** The fifteen puzzle: its boards, its files and the two classic estimates. Uses {@code search} and {@code table}. */
@NullMarked
package lamina.search.fifteen;

import org.jspecify.annotations.NullMarked;
