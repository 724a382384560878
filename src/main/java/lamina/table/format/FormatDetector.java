package lamina.table.format;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import lamina.table.InputException;
import lamina.table.ReadOptions;
import lamina.table.parquet.ParquetParts;
import lamina.table.read.MissingValues;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/** Tells a file's format from how it begins, so that its name does not matter and standard input needs none. */
final class FormatDetector {
    /** Replaces bytes that the file's encoding cannot decode. Unicode reserves it, so real text never has it. */
    static final char UNDECODABLE = '\uFFFF';

    private static final int SAMPLE = 1 << 19;
    private static final int BUFFER = 1 << 16;

    private FormatDetector() {}

    /** The source is the content of the path, and is empty for a folder. The name is for messages. */
    static Lines open(Path path, String file, InputStream source, ReadOptions options) throws IOException {
        InputStream bytes = new BufferedInputStream(source, BUFFER);
        boolean gzipped = begins(bytes, 0x1f, 0x8b);
        if (gzipped) {
            bytes = new BufferedInputStream(new GZIPInputStream(bytes, BUFFER), BUFFER);
        }
        if (begins(bytes, 'P', 'K', 3, 4)) {
            return new XlsxLines(file, bytes, options.sheet);
        } else if (begins(bytes, 0xd0, 0xcf, 0x11, 0xe0)) {
            throw new InputException(file
                    + ": this is an old .xls workbook, or one with a password. Save it as a plain .xlsx or as CSV.");
        } else if (options.sheet != null) {
            throw new InputException(file + ": this is not a workbook, so it has no sheets. Leave out --sheet.");
        }
        boolean named = !DataFile.isPipe(path);
        if (named && Files.isDirectory(path)) {
            return ParquetLines.ofFolder(path);
        } else if (ParquetParts.begins(bytes)) {
            return named && !gzipped && Files.isRegularFile(path)
                    ? ParquetLines.ofFile(path)
                    : ParquetLines.ofStream(file, bytes);
        } else if (begins(bytes, FrameLines.MAGIC)) {
            return new FrameLines(file, bytes);
        }
        BufferedReader text = text(bytes, options.encoding);
        char[] head = new char[SAMPLE];
        text.mark(SAMPLE);
        String sample = new String(head, 0, IOUtils.read(text, head));
        text.reset();
        if (sample.chars().limit(1000).filter(c -> c < '\t').count() * 10 > Math.min(1000, sample.length())) {
            throw new InputException(
                    file
                            + ": this is not text. lamina reads CSV, TSV, xlsx, Parquet, ARFF and FASTA. If it is UTF-16 text, give --encoding UTF-16LE.");
        }
        String first = sample.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("%"))
                .findFirst()
                .orElse("");
        if (first.regionMatches(true, 0, "@relation", 0, "@relation".length())) {
            return new ArffLines(file, text, new MissingValues(options.allMissing()));
        }
        return FastaLines.looksLike(sample)
                ? new FastaLines(file, text, sample, options)
                : new CsvLines(file, text, sample);
    }

    private static BufferedReader text(InputStream bytes, Charset encoding) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : encoding;
        return new BufferedReader(
                new InputStreamReader(
                        in,
                        charset.newDecoder()
                                .onMalformedInput(CodingErrorAction.REPLACE)
                                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                                .replaceWith(String.valueOf(UNDECODABLE))),
                BUFFER);
    }

    private static boolean begins(InputStream bytes, int... magic) throws IOException {
        bytes.mark(magic.length);
        byte[] first = bytes.readNBytes(magic.length);
        bytes.reset();
        return first.length == magic.length
                && IntStream.range(0, magic.length).allMatch(at -> first[at] == (byte) magic[at]);
    }
}
