package lamina.table.parquet;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import lamina.table.InputException;
import org.apache.commons.compress.utils.BoundedSeekableByteChannelInputStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** The end of a Parquet file, which says what its columns are and where they lie. */
final class Footer {
    private static final int TAIL = 2 * Integer.BYTES;

    private Footer() {}

    static FileMetaData read(String file, FileChannel channel) throws IOException {
        long end = channel.size() - TAIL;
        byte[] tail = end < Integer.BYTES ? new byte[TAIL] : from(channel, end).readNBytes(TAIL);
        String magic = new String(tail, Integer.BYTES, Integer.BYTES, StandardCharsets.ISO_8859_1);
        int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
        if (magic.equals(ParquetParts.ENCRYPTED)) {
            throw encrypted(file);
        } else if (!magic.equals(ParquetParts.MAGIC) || length < 0 || length > end) {
            throw new InputException(
                    file
                            + ": this Parquet file is cut short, or is still being written. Copy or write it again, to its end.");
        }
        FileMetaData footer = Util.readFileMetaData(
                new ByteArrayInputStream(from(channel, end - length).readNBytes(length)));
        if (footer.isSetEncryption_algorithm()) {
            throw encrypted(file);
        }
        for (RowGroup group : footer.getRow_groups()) {
            for (ColumnChunk chunk : group.getColumns()) {
                if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
                    throw new InputException(file + ": this only describes other Parquet files. Name their folder.");
                } else if (chunk.getMeta_data().getCodec() == CompressionCodec.LZO) {
                    throw new InputException(
                            file + ": this Parquet file is packed with LZO, which lamina does not read."
                                    + " Write it with snappy, zstd, gzip, lz4 or brotli.");
                }
            }
        }
        return footer;
    }

    /** The file from a place on. Many such streams may share a channel. */
    static InputStream from(FileChannel channel, long start) throws IOException {
        return new BoundedSeekableByteChannelInputStream(start, channel.size() - start, channel);
    }

    private static InputException encrypted(String file) {
        return new InputException(file + ": this Parquet file is encrypted. Write a copy without encryption.");
    }
}
