/** Multidimensional relational projection: a class as a relation, projected onto parities and counts. */
@NullMarked
package lamina.mrp;

import org.jspecify.annotations.NullMarked;
