/** Level 1: the screens that suggest subspaces, and CLUSTER, which splits them into primitive patterns. */
@NullMarked
package lamina.pls0.cluster;

import org.jspecify.annotations.NullMarked;
