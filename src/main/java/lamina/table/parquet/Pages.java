package lamina.table.parquet;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The pages of one column in one row group, each read and unpacked when it is asked for. */
final class Pages implements PageReader {
    private final InputStream in;
    private final ColumnMetaData column;
    private @Nullable DictionaryPage dictionary;
    private @Nullable PageHeader first;

    /** The stream begins at the column's {@link #start}. */
    Pages(InputStream in, ColumnMetaData column) throws IOException {
        this.in = in;
        this.column = column;
        first = Util.readPageHeader(in);
        if (first.getType() == PageType.DICTIONARY_PAGE) {
            dictionary = new DictionaryPage(
                    BytesInput.from(unpacked(first)),
                    first.getDictionary_page_header().getNum_values(),
                    encoding(first.getDictionary_page_header().getEncoding()));
            first = null;
        }
    }

    static long start(ColumnMetaData column) {
        long dictionary = column.getDictionary_page_offset();
        return dictionary > 0 && dictionary < column.getData_page_offset() ? dictionary : column.getData_page_offset();
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        return dictionary;
    }

    @Override
    public long getTotalValueCount() {
        return column.getNum_values();
    }

    @Override
    public DataPage readPage() {
        try {
            while (true) {
                PageHeader header = first != null ? first : Util.readPageHeader(in);
                first = null;
                if (header.getType() == PageType.DATA_PAGE
                        && header.getData_page_header().getNum_values() > 0) {
                    return firstVersion(header);
                } else if (header.getType() == PageType.DATA_PAGE_V2
                        && header.getData_page_header_v2().getNum_values() > 0) {
                    return secondVersion(header);
                }
                packed(header);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private DataPage firstVersion(PageHeader header) throws IOException {
        DataPageHeader data = header.getData_page_header();
        return new DataPageV1(
                BytesInput.from(unpacked(header)),
                data.getNum_values(),
                header.getUncompressed_page_size(),
                null,
                encoding(data.getRepetition_level_encoding()),
                encoding(data.getDefinition_level_encoding()),
                encoding(data.getEncoding()));
    }

    /** Its levels, which tell the nulls, come first and are never packed. */
    private DataPage secondVersion(PageHeader header) throws IOException {
        DataPageHeaderV2 data = header.getData_page_header_v2();
        byte[] page = packed(header);
        int repetitions = data.getRepetition_levels_byte_length();
        int levels = repetitions + data.getDefinition_levels_byte_length();
        byte[] values = Codecs.unpack(
                data.isIs_compressed() ? column.getCodec() : CompressionCodec.UNCOMPRESSED,
                Arrays.copyOfRange(page, levels, page.length),
                header.getUncompressed_page_size() - levels);
        return DataPageV2.uncompressed(
                data.getNum_rows(),
                data.getNum_nulls(),
                data.getNum_values(),
                BytesInput.from(page, 0, repetitions),
                BytesInput.from(page, repetitions, levels - repetitions),
                encoding(data.getEncoding()),
                BytesInput.from(values),
                null);
    }

    private byte[] unpacked(PageHeader header) throws IOException {
        return Codecs.unpack(column.getCodec(), packed(header), header.getUncompressed_page_size());
    }

    private byte[] packed(PageHeader header) throws IOException {
        byte[] page = in.readNBytes(header.getCompressed_page_size());
        if (page.length < header.getCompressed_page_size()) {
            throw new IOException("a page is cut short");
        } else if (header.isSetCrc()) {
            CRC32 sum = new CRC32();
            sum.update(page);
            if ((int) sum.getValue() != header.getCrc()) {
                throw new IOException("a page fails its checksum");
            }
        }
        return page;
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
        return Encoding.valueOf(stored.name());
    }
}
