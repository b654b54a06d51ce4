package howdah.format.parquet;

import static java.util.Objects.requireNonNull;

import howdah.format.columnar.ReaderMemory;
import howdah.format.file.OpenFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.IOUtils;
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

  /**
   * In Howdah's own files, the key under which a chunk has the CRC of each page's header, in
   * Base64.
   */
  static final String HEADER_CHECKSUMS = "howdah.headers";

  /** A header holds statistics, which older writers do not cut short. */
  private static final int MOST_HEADER_BYTES = 1 << 20;

  private final OpenFile opened;
  private final ColumnMetaData chunk;
  private final ReaderMemory memory;
  private final ParquetMetadataConverter converter = new ParquetMetadataConverter();
  private final ChunkStream in;

  /** The checksums of the headers that are still to come, if the file is Howdah's own. */
  private final @Nullable ByteBuffer checksums;

  /** The header of the data page in hand, until its body has been read. */
  private @Nullable PageHeader unread;

  private @Nullable PageHeader upcoming;
  private long values;
  private long held;

  ParquetPages(
      OpenFile opened, ColumnMetaData chunk, ChunkStream in, ReaderMemory memory, boolean isOwn) {
    this.opened = opened;
    this.chunk = chunk;
    this.in = in;
    this.memory = memory;
    checksums =
        isOwn
            ? ByteBuffer.wrap(Base64.getDecoder().decode(chunk.key_value_metadata.get(0).value))
            : null;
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
      // Each value of a dictionary may become an object.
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
      if (values == chunk.num_values) {
        return null;
      }
      nextPage();
      return body();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Goes on to the next data page, and returns how many values it has. Its body is not yet read.
   */
  int nextPage() throws IOException {
    do {
      in.passOver(unread == null ? 0 : unread.compressed_page_size);
      unread = nextHeader();
    } while (unread.type != PageType.DATA_PAGE && unread.type != PageType.DATA_PAGE_V2);
    int count =
        unread.type == PageType.DATA_PAGE
            ? unread.data_page_header.num_values
            : unread.data_page_header_v2.num_values;
    values += count;
    if (count < 0 || values > chunk.num_values) {
      throw new IOException("A column has more values than its footer says");
    }
    return count;
  }

  /** Reads, checks and unpacks the page in hand. */
  DataPage body() throws IOException {
    PageHeader header = requireNonNull(unread);
    unread = null;
    return header.type == PageType.DATA_PAGE
        ? firstVersion(header, fetch(header))
        : secondVersion(header, fetch(header));
  }

  private DataPage firstVersion(PageHeader header, byte[] stored) throws IOException {
    DataPageHeader page = header.data_page_header;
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
    PageHeader header = upcoming != null ? upcoming : readHeader();
    upcoming = null;
    if (header.compressed_page_size < 0
        || header.compressed_page_size > chunk.total_compressed_size) {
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

  /** Parquet's own checksum covers a page's body, but not the header that says how to read that. */
  private PageHeader readHeader() throws IOException {
    CheckedInputStream checked = new CheckedInputStream(in, new CRC32());
    PageHeader header = readThrift(checked, MOST_HEADER_BYTES, new PageHeader());
    if (checksums != null && checksums.getInt() != (int) checked.getChecksum().getValue()) {
      throw new IOException("A page's header does not match its checksum");
    }
    return header;
  }

  private byte[] fetch(PageHeader header) throws IOException {
    long needed = (long) header.compressed_page_size + header.uncompressed_page_size;
    memory.take(needed - held);
    held = needed;
    byte[] stored = new byte[header.compressed_page_size];
    IOUtils.readFully(in, stored);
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
