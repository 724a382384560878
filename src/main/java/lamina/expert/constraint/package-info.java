/** The mathematics of hard knowledge: directions, cuts, units and invariances, judged on a feature's definition. */
@NullMarked
package lamina.expert.constraint;

import org.jspecify.annotations.NullMarked;
