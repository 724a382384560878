/** How a model came to be: its rows, rules, lineages and estimate. No prediction depends on it. */
@NullMarked
package lamina.model.provenance;

import org.jspecify.annotations.NullMarked;
