package lamina.table;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A SHA-256 of examples, which is the same however their file was saved. */
final class ExamplesHash {
    private final MessageDigest digest;
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 14);

    private ExamplesHash() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java runtime has SHA-256", e);
        }
    }

    static String of(Examples examples) {
        ExamplesHash hash = new ExamplesHash();
        hash.room().putInt(examples.rows());
        examples.inputs().columns().forEach(hash::add);
        hash.add(examples.target());
        hash.add(examples.weights());
        hash.add(examples.groups());
        if (examples.total() != examples.rows()) {
            hash.add(examples.counts());
        }
        hash.drain();
        return HexFormat.of().formatHex(hash.digest.digest());
    }

    private void add(Column column) {
        add(column.name());
        if ((column instanceof SequenceColumn sequence ? sequence.strings() : column) instanceof TextColumn text) {
            room().putInt(text.values().size());
            text.values().forEach(this::add);
            add(text.codes());
        } else {
            room().putInt(-1);
            add(((NumberColumn) column).numbers());
        }
    }

    private void add(String text) {
        room().putInt(text.length());
        drain();
        digest.update(text.getBytes(StandardCharsets.UTF_8));
    }

    private void add(int[] codes) {
        for (int code : codes) {
            room().putInt(code);
        }
    }

    private void add(double[] numbers) {
        for (double number : numbers) {
            room().putLong(Double.doubleToLongBits(number));
        }
    }

    private ByteBuffer room() {
        if (buffer.remaining() < Long.BYTES) {
            drain();
        }
        return buffer;
    }

    private void drain() {
        digest.update(buffer.flip());
        buffer.clear();
    }
}
