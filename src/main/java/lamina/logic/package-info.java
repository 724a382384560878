/** What MRP and HFC share: one class against the rest, its literals, and formulas over them. */
@NullMarked
package lamina.logic;

import org.jspecify.annotations.NullMarked;
