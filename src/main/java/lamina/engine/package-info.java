/** The Drools session, and the trace of its firings. The only package that imports Drools; uses those beneath it. */
@NullMarked
package lamina.engine;

import org.jspecify.annotations.NullMarked;
