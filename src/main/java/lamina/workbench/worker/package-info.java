/** The processes that read tables and run rules for the workbench, through the public API. Each can be killed. */
@NullMarked
package lamina.workbench.worker;

import org.jspecify.annotations.NullMarked;
