/** The plain files that are the workbench's whole state, and the check of every name that the page sends. */
@NullMarked
package lamina.workbench.folder;

import org.jspecify.annotations.NullMarked;
