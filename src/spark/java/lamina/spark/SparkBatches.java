package lamina.spark;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import lamina.batch.rows.Batches;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * Batches in an RDD, with a part in each partition. Batches and results travel as bytes, so Spark's choice of serializer plays
 * no part, and it knows what they take. Results are merged in the order of the partitions, whichever task ends first.
 */
record SparkBatches<B extends Serializable>(JavaRDD<byte[]> batches) implements Batches<B> {
    /** The results that one merge holds at once take about this much. */
    private static final long MERGED_BYTES = 128 << 20;

    private static final int MOST_MERGED = 64;

    static <B extends Serializable> SparkBatches<B> kept(JavaRDD<B> batches, StorageLevel level) {
        return new SparkBatches<>(batches.map(SerializationUtils::serialize).persist(level));
    }

    private static <B> Iterator<B> read(Iterator<byte[]> part) {
        return mapped(part, SerializationUtils::<B>deserialize);
    }

    private static <A, C> Iterator<C> mapped(Iterator<A> items, Function<A, C> function) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return items.hasNext();
            }

            @Override
            public C next() {
                return function.apply(items.next());
            }
        };
    }

    @Override
    public <R extends Serializable> R run(Pass<B, R> pass) {
        JavaRDD<Tuple2<Integer, byte[]>> results = batches.mapPartitionsWithIndex(
                (index, part) -> List.of(new Tuple2<>(index, SerializationUtils.serialize(pass.over(read(part)))))
                        .iterator(),
                false);
        int together = (int) Math.max(2, Math.min(MOST_MERGED, MERGED_BYTES / pass.bytes()));
        while (results.getNumPartitions() > together) {
            results = results.groupBy(
                            result -> result._1() / together, (results.getNumPartitions() + together - 1) / together)
                    .map(some -> new Tuple2<>(some._1(), SerializationUtils.serialize(merged(pass, some._2()))));
        }
        return merged(pass, results.collect());
    }

    private static <R extends Serializable> R merged(Pass<?, R> pass, Iterable<Tuple2<Integer, byte[]>> results) {
        Map<Integer, byte[]> ordered = new TreeMap<>();
        results.forEach(result -> ordered.put(result._1(), result._2()));
        return ordered.values().stream()
                .map(SerializationUtils::<R>deserialize)
                .reduce(pass::merge)
                .orElseThrow();
    }

    @Override
    public <C extends Serializable> Batches<C> coded(Coding<B, C> coding) {
        return kept(
                batches.mapPartitions(part -> mapped(SparkBatches.<B>read(part), coding.start())),
                StorageLevel.MEMORY_AND_DISK());
    }

    @Override
    public void close() {
        batches.unpersist(false);
    }
}
