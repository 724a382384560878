/**
 * Checks the expert's facts against the data, enforces the hard ones, and judges the soft ones. {@code ExpertKnowledge} is
 * the way in. Uses {@code expert} and the packages beneath it.
 */
@NullMarked
package lamina.expert.apply;

import org.jspecify.annotations.NullMarked;
