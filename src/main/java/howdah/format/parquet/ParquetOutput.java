package howdah.format.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import howdah.engine.value.Bytes;
import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;

/** Writes a Parquet file: each row group as it ends, and then the footer. */
final class ParquetOutput {
  private static final byte[] MAGIC = "PAR1".getBytes(ISO_8859_1);

  /** Readers trust a file's bounds only if its writer is named in this form. */
  private static final String WRITER = "howdah version 1 (build 1)";

  private static final int LARGEST_PAGE = 256 << 10;
  private static final int SMALLEST_PAGE = 2 << 10;
  private static final int MOST_ROWS_IN_A_GROUP = 1 << 20;

  /** Whether only Howdah will read it, so that it can have what other engines may not know. */
  final boolean isOwn;

  /** What a page's values take before they are encoded. */
  final int pageBytes;

  private final OutputStream out;
  private final long groupBytes;
  private final Compressor compressor;
  private final List<Long> groupRows = new ArrayList<>();

  /** For each row group, its chunks by their leaves' names. */
  private final List<Map<String, ColumnChunk>> groups = new ArrayList<>();

  private long position;

  /** It holds a row group of {@code groupBytes}, and about as much for pages and dictionaries. */
  ParquetOutput(OutputStream out, boolean isOwn, int columns, long groupBytes) throws IOException {
    this.out = out;
    this.isOwn = isOwn;
    this.groupBytes = groupBytes;
    pageBytes =
        (int)
            Math.max(SMALLEST_PAGE, Math.min(LARGEST_PAGE, groupBytes / 4 / Math.max(1, columns)));
    compressor = isOwn ? new Lz4Compressor() : new SnappyCompressor();
    write(MAGIC);
  }

  static int crcOf(byte[] bytes, int start, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, start, length);
    return (int) crc.getValue();
  }

  long position() {
    return position;
  }

  void write(byte[] bytes) throws IOException {
    out.write(bytes);
    position += bytes.length;
  }

  byte[] compress(Bytes page) {
    byte[] packed = new byte[compressor.maxCompressedLength(page.length())];
    return Arrays.copyOf(
        packed, compressor.compress(page.array(), 0, page.length(), packed, 0, packed.length));
  }

  /** Whether a row group with these chunks should end. */
  boolean isFull(Collection<ChunkWriter> chunks, long rows) {
    return rows >= MOST_ROWS_IN_A_GROUP
        || chunks.stream().mapToLong(ChunkWriter::packedBytes).sum() >= groupBytes;
  }

  /** A leaf that has no chunk here is null in all of the group's rows. */
  void writeGroup(Collection<ChunkWriter> chunks, long rows) throws IOException {
    Map<String, ColumnChunk> group = new HashMap<>();
    for (ChunkWriter writer : chunks) {
      ColumnChunk chunk = writer.finish();
      group.put(chunk.meta_data.path_in_schema.get(0), chunk);
    }
    groups.add(group);
    groupRows.add(rows);
  }

  /**
   * Writes the footer, and returns its checksum, which covers all others in a file of Howdah's own.
   */
  int finish(String name, Collection<? extends ChunkWriter.Leaf> leaves, Map<String, String> keys)
      throws IOException {
    MessageType schema =
        new MessageType(
            name, leaves.stream().map(ChunkWriter.Leaf::stored).toArray(PrimitiveType[]::new));
    FileMetaData footer =
        new ParquetMetadataConverter()
            .toParquetMetadata(
                1,
                new ParquetMetadata(
                    new org.apache.parquet.hadoop.metadata.FileMetaData(schema, keys, WRITER),
                    Collections.emptyList()));
    for (int i = 0; i < groups.size(); i++) {
      footer.addToRow_groups(describe(groups.get(i), groupRows.get(i), leaves));
      footer.num_rows += groupRows.get(i);
    }
    ByteArrayOutputStream written = new ByteArrayOutputStream();
    Util.writeFileMetaData(footer, written);
    byte[] bytes = written.toByteArray();
    int checksum = crcOf(bytes, 0, bytes.length);
    if (isOwn) {
      write(new Bytes().appendFixed(checksum, Integer.BYTES).toArray());
    }
    write(bytes);
    write(PageBytes.appendFixed(new Bytes(), bytes.length, Integer.BYTES).append(MAGIC).toArray());
    return checksum;
  }

  /**
   * A leaf may have been added after a group ended. Its chunk of nulls is then written only now.
   */
  private RowGroup describe(
      Map<String, ColumnChunk> chunks, long rows, Collection<? extends ChunkWriter.Leaf> leaves)
      throws IOException {
    RowGroup group = new RowGroup(new ArrayList<>(), 0, rows);
    for (ChunkWriter.Leaf leaf : leaves) {
      ColumnChunk chunk = chunks.get(leaf.stored().getName());
      if (chunk == null) {
        ChunkWriter nulls = new ChunkWriter(leaf, this);
        nulls.addNulls((int) rows);
        chunk = nulls.finish();
      }
      group.addToColumns(chunk);
      group.total_byte_size += chunk.meta_data.total_uncompressed_size;
    }
    return group;
  }
}
