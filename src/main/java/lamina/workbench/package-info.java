/** The workbench's server: its guards, its routes and the page. It reads no table and runs no rule; workers do. */
@NullMarked
package lamina.workbench;

import org.jspecify.annotations.NullMarked;
