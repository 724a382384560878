/** The commands, and nothing else. May use every other package. */
@NullMarked
package lamina.cli;

import org.jspecify.annotations.NullMarked;
