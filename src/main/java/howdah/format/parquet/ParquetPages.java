package howdah.format.parquet;

import howdah.format.columnar.ReaderMemory;
import howdah.format.file.OpenFile;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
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
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.jspecify.annotations.Nullable;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/**
 * The pages of one column of one row group, fetched one at a time. The library's own reader holds a
 * whole row group, which its writer may have made larger than any heap.
 */
final class ParquetPages implements PageReader {
  private static final int MOST_PAGE_BYTES = 128 << 20;
  private static final int BUFFER = 32 << 10;

  /** A header holds statistics, which older writers do not cut short. */
  private static final int MOST_HEADER_BYTES = 1 << 20;

  private final OpenFile opened;
  private final ColumnMetaData chunk;
  private final ReaderMemory memory;
  private final ParquetMetadataConverter converter = new ParquetMetadataConverter();
  private final DataInputStream in;
  private @Nullable PageHeader upcoming;
  private long values;
  private long held;

  ParquetPages(OpenFile opened, ColumnMetaData chunk, ReaderMemory memory) {
    this.opened = opened;
    this.chunk = chunk;
    this.memory = memory;
    int buffer = (int) Math.max(1, Math.min(BUFFER, chunk.total_compressed_size));
    memory.take(buffer);
    boolean dictionaryFirst =
        chunk.dictionary_page_offset > 0
            && (chunk.dictionary_page_offset < chunk.data_page_offset
                || chunk.data_page_offset == 0);
    long start = dictionaryFirst ? chunk.dictionary_page_offset : chunk.data_page_offset;
    in = new DataInputStream(new BufferedInputStream(opened.from(start), buffer));
  }

  /** No string or list may claim to exceed {@code mostBytes}, or damage could fill the heap. */
  static <T extends TBase<?, ?>> T readThrift(InputStream bytes, int mostBytes, T into)
      throws IOException {
    try {
      into.read(new TCompactProtocol(new TIOStreamTransport(bytes), mostBytes, mostBytes));
      return into;
    } catch (TException e) {
      throw new IOException(e);
    }
  }

  @Override
  public long getTotalValueCount() {
    return chunk.num_values;
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    try {
      PageHeader header = nextHeader();
      if (header.type != PageType.DICTIONARY_PAGE) {
        upcoming = header;
        return null;
      }
      int count = header.dictionary_page_header.num_values;
      if (count > header.uncompressed_page_size) {
        throw new IOException("A dictionary has more values than bytes");
      }
      // Each value of a dictionary becomes an object.
      memory.take(header.uncompressed_page_size + 32L * count);
      byte[] stored = fetch(header);
      return new DictionaryPage(
          unpack(stored, 0, header.uncompressed_page_size),
          count,
          converter.getEncoding(header.dictionary_page_header.encoding));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public @Nullable DataPage readPage() {
    try {
      while (values < chunk.num_values) {
        PageHeader header = nextHeader();
        byte[] stored = fetch(header);
        if (header.type == PageType.DATA_PAGE) {
          return firstVersion(header, stored);
        } else if (header.type == PageType.DATA_PAGE_V2) {
          return secondVersion(header, stored);
        }
      }
      return null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private DataPage firstVersion(PageHeader header, byte[] stored) throws IOException {
    DataPageHeader page = header.data_page_header;
    values += page.num_values;
    return new DataPageV1(
        unpack(stored, 0, header.uncompressed_page_size),
        page.num_values,
        header.uncompressed_page_size,
        null,
        converter.getEncoding(page.repetition_level_encoding),
        converter.getEncoding(page.definition_level_encoding),
        converter.getEncoding(page.encoding));
  }

  private DataPage secondVersion(PageHeader header, byte[] stored) throws IOException {
    DataPageHeaderV2 page = header.data_page_header_v2;
    values += page.num_values;
    int repetitions = page.repetition_levels_byte_length;
    int levels = repetitions + page.definition_levels_byte_length;
    return DataPageV2.uncompressed(
        page.num_rows,
        page.num_nulls,
        page.num_values,
        BytesInput.from(stored, 0, repetitions),
        BytesInput.from(stored, repetitions, levels - repetitions),
        converter.getEncoding(page.encoding),
        page.is_compressed
            ? unpack(stored, levels, header.uncompressed_page_size - levels)
            : BytesInput.from(stored, levels, stored.length - levels),
        null);
  }

  private PageHeader nextHeader() throws IOException {
    PageHeader header =
        upcoming != null ? upcoming : readThrift(in, MOST_HEADER_BYTES, new PageHeader());
    upcoming = null;
    if (header.compressed_page_size > chunk.total_compressed_size) {
      throw new IOException("A page is longer than its column");
    } else if (Math.max(header.uncompressed_page_size, header.compressed_page_size)
        > MOST_PAGE_BYTES) {
      throw opened
          .file()
          .overLimit(
              "has a page over the limit of "
                  + (MOST_PAGE_BYTES >> 20)
                  + " MiB. Write it with smaller row groups.");
    }
    return header;
  }

  private byte[] fetch(PageHeader header) throws IOException {
    long needed = (long) header.compressed_page_size + header.uncompressed_page_size;
    memory.take(needed - held);
    held = needed;
    byte[] stored = new byte[header.compressed_page_size];
    in.readFully(stored);
    if (header.isSetCrc()) {
      CRC32 crc = new CRC32();
      crc.update(stored, 0, stored.length);
      if ((int) crc.getValue() != header.crc) {
        throw new IOException("A page does not match its checksum");
      }
    }
    return stored;
  }

  private BytesInput unpack(byte[] stored, int start, int size) throws IOException {
    if (size < 0 || size > MOST_PAGE_BYTES) {
      throw new IOException("A page's levels do not fit it");
    } else if (chunk.codec == CompressionCodec.UNCOMPRESSED || size == 0) {
      return BytesInput.from(stored, start, Math.min(size, stored.length - start));
    }
    byte[] page = new byte[size];
    ParquetCodecs.unpack(opened.file(), chunk.codec, stored, start, page);
    return BytesInput.from(page);
  }
}
