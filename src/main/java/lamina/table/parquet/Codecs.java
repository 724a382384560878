package lamina.table.parquet;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.brotli.BrotliCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.parquet.format.CompressionCodec;

/** Unpacks a page. Memory grows with the bytes that come out, so a damaged size cannot exhaust it. */
final class Codecs {
    /** Snappy copies at most 64 bytes with three. */
    private static final long MOST_SNAPPY_RATIO = 22;

    private Codecs() {}

    static byte[] unpack(CompressionCodec codec, byte[] packed, int size) throws IOException {
        byte[] page = codec == CompressionCodec.UNCOMPRESSED || packed.length == 0
                ? packed
                : isHadoopLz4(codec, packed, size) ? hadoopLz4(packed, size) : read(codec, packed, size);
        if (page.length != size) {
            throw new IOException("a page unpacks to the wrong size");
        }
        return page;
    }

    private static byte[] read(CompressionCodec codec, byte[] packed, int size) throws IOException {
        InputStream bytes = new ByteArrayInputStream(packed);
        try (InputStream in =
                switch (codec) {
                    case SNAPPY ->
                        new SnappyCompressorInputStream(
                                bytes, (int) Math.max(1, Math.min(size, MOST_SNAPPY_RATIO * packed.length)));
                    case GZIP -> new GZIPInputStream(bytes);
                    case ZSTD -> new ZstdCompressorInputStream(bytes);
                    case BROTLI -> new BrotliCompressorInputStream(bytes);
                    case LZ4, LZ4_RAW -> new BlockLZ4CompressorInputStream(bytes);
                    case UNCOMPRESSED, LZO -> throw new IOException("no decoder for " + codec);
                }) {
            return in.readNBytes(size + 1);
        }
    }

    /** Under the name LZ4, Hadoop and Spark put lengths before the blocks, and some other writers do not. */
    private static boolean isHadoopLz4(CompressionCodec codec, byte[] packed, int size) {
        return codec == CompressionCodec.LZ4
                && packed.length >= 2 * Integer.BYTES
                && Integer.compareUnsigned(ByteBuffer.wrap(packed).getInt(), size) <= 0;
    }

    private static byte[] hadoopLz4(byte[] packed, int size) throws IOException {
        ByteBuffer frames = ByteBuffer.wrap(packed);
        ByteArrayOutputStream page = new ByteArrayOutputStream();
        while (page.size() < size) {
            int end = page.size() + frames.getInt();
            while (page.size() < end) {
                byte[] block = new byte[Math.min(frames.getInt(), frames.remaining())];
                frames.get(block);
                page.write(read(CompressionCodec.LZ4_RAW, block, size));
            }
        }
        return page.toByteArray();
    }
}
