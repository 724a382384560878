/** The processes that read tables and run rules for the workbench and for Python, through the public API. Each can be killed. */
@NullMarked
package lamina.workbench.worker;

import org.jspecify.annotations.NullMarked;
