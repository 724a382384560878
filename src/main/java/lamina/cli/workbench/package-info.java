/** The {@code workbench} command, and the command line as the workbench's workers use it. */
@NullMarked
package lamina.cli.workbench;

import org.jspecify.annotations.NullMarked;
