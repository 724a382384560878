package lamina.batch;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import lamina.batch.rows.Batches;
import lamina.batch.rows.RowBatch;
import lamina.fit.loss.RowWeights;
import lamina.table.Examples;
import org.apache.commons.lang3.SerializationUtils;

/** Batches in memory. Every pass and result is copied, as it would be on its way to another machine. */
public record LocalBatches<B extends Serializable>(List<List<B>> parts, List<String> passes) implements Batches<B> {
    /** The rows in their order, in batches of a size, and so many batches to a part. A group is never parted. Equal rows must follow each other. */
    public static LocalBatches<RowBatch> of(Examples rows, int size, int each) {
        boolean grouped = Arrays.stream(rows.groups()).distinct().count() < rows.rows();
        List<List<RowBatch>> parts = new ArrayList<>();
        for (int first = 0, end = 0, made = 0; first < rows.rows(); first = end) {
            end = Math.min(rows.rows(), first + size);
            while (end < rows.rows() && rows.groups()[end] == rows.groups()[end - 1]) {
                end++;
            }
            if (made++ % each == 0) {
                parts.add(new ArrayList<>());
            }
            Examples some = rows.select(IntStream.range(first, end).toArray());
            parts.get(parts.size() - 1)
                    .add(new RowBatch(
                            some.inputs().columns(),
                            some.target(),
                            RowWeights.even(rows.weights()) ? null : some.weights(),
                            rows.total() == rows.rows() ? null : some.counts(),
                            grouped
                                    ? Arrays.stream(some.groups())
                                            .asLongStream()
                                            .toArray()
                                    : null));
        }
        parts.add(List.of());
        return new LocalBatches<>(parts, new ArrayList<>());
    }

    public static LocalBatches<RowBatch> whole(Examples rows) {
        return of(rows, rows.rows(), 1);
    }

    @Override
    public <R extends Serializable> R run(Pass<B, R> pass) {
        passes.add(pass.getClass().getSimpleName());
        Pass<B, R> sent = SerializationUtils.roundtrip(pass);
        return parts.stream()
                .map(part -> SerializationUtils.roundtrip(sent.over(part.iterator())))
                .reduce(pass::merge)
                .orElseThrow();
    }

    @Override
    public <C extends Serializable> Batches<C> coded(Coding<B, C> coding) {
        return new LocalBatches<>(
                parts.stream()
                        .map(part -> part.stream()
                                .map(SerializationUtils.roundtrip(coding).start())
                                .map(SerializationUtils::roundtrip)
                                .toList())
                        .toList(),
                passes);
    }

    @Override
    public void close() {}
}
