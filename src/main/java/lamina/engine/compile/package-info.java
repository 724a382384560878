/**
 * Reads rule files, checks them, and compiles them with Drools. Every mistake becomes one message with its file and
 * line. It uses the facts, and knows nothing of sessions.
 */
@NullMarked
package lamina.engine.compile;

import org.jspecify.annotations.NullMarked;
