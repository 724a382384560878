/** English draughts: its rules, its notations and two reference players. Uses {@code search} and what that uses. */
@NullMarked
package lamina.search.checkers;

import org.jspecify.annotations.NullMarked;
