package howdah.format.parquet;

import howdah.engine.value.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.EnumSet;
import java.util.Set;
import org.apache.commons.io.function.Uncheck;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** A column chunk's pages as they will be in the file: compressed, and with their checksums. */
final class PackedPages {
  private final CompressionCodec codec;
  private final ParquetOutput file;
  private final Deque<byte[][]> headersAndBodies = new ArrayDeque<>();
  private final Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
  private long bytes;
  private long unpackedBytes;
  private long dictionaryBytes;

  PackedPages(CompressionCodec codec, ParquetOutput file) {
    this.codec = codec;
    this.file = file;
  }

  long bytes() {
    return bytes;
  }

  void add(PageHeader header, Bytes page, Encoding encoding) {
    encodings.add(encoding);
    headersAndBodies.addLast(pack(header, page));
  }

  /** For the dictionary, which is complete last and must be read first. */
  void addFirst(PageHeader header, Bytes page) {
    long before = bytes;
    headersAndBodies.addFirst(pack(header, page));
    dictionaryBytes = bytes - before;
  }

  private byte[][] pack(PageHeader header, Bytes page) {
    byte[] body = codec == CompressionCodec.UNCOMPRESSED ? page.toArray() : file.compress(page);
    header
        .setUncompressed_page_size(page.length())
        .setCompressed_page_size(body.length)
        .setCrc(ParquetOutput.crcOf(body, 0, body.length));
    ByteArrayOutputStream written = new ByteArrayOutputStream();
    Uncheck.run(() -> Util.writePageHeader(header, written));
    bytes += (long) written.size() + body.length;
    unpackedBytes += (long) written.size() + page.length();
    return new byte[][] {written.toByteArray(), body};
  }

  /** Writes the pages, and returns what the footer must say of them. */
  ColumnMetaData write() throws IOException {
    ColumnMetaData chunk =
        new ColumnMetaData()
            .setCodec(codec)
            .setEncodings(new ArrayList<>(encodings))
            .setTotal_compressed_size(bytes)
            .setTotal_uncompressed_size(unpackedBytes)
            .setData_page_offset(file.position() + dictionaryBytes);
    if (dictionaryBytes > 0) {
      chunk.setDictionary_page_offset(file.position());
    }
    Bytes checksums = new Bytes();
    for (byte[][] page : headersAndBodies) {
      checksums.appendFixed(ParquetOutput.crcOf(page[0], 0, page[0].length), Integer.BYTES);
      file.write(page[0]);
      file.write(page[1]);
    }
    if (file.isOwn) {
      chunk.addToKey_value_metadata(
          new KeyValue(ParquetPages.HEADER_CHECKSUMS)
              .setValue(Base64.getEncoder().encodeToString(checksums.toArray())));
    }
    return chunk;
  }
}
