/** lamina as a Spark ML estimator. It only brings Spark's rows to {@link lamina.BatchLearner}, and runs that one's passes. */
@NullMarked
package lamina.spark;

import org.jspecify.annotations.NullMarked;
