/** Listens to a session: which firings made each fact, and whether a rule fires without end. Uses Drools' events and the facts. */
@NullMarked
package lamina.engine.trace;

import org.jspecify.annotations.NullMarked;
