/** What the three knowledge levels of the 1985 paper share: members under one utility descriptor. */
@NullMarked
package lamina.pls0;

import org.jspecify.annotations.NullMarked;
