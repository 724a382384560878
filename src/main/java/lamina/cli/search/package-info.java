/** The commands for puzzles and games. */
@NullMarked
package lamina.cli.search;

import org.jspecify.annotations.NullMarked;
