package howdah.format.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import howdah.engine.value.Type;
import howdah.format.columnar.ColumnarFile;
import howdah.format.columnar.ReaderMemory;
import howdah.format.columnar.SchemaField;
import howdah.format.columnar.ValueRange;
import howdah.format.file.OpenFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** A Parquet file. Its row groups stay in the footer's own structures, which take less memory. */
public final class ParquetFile implements ColumnarFile {
  private static final String MAGIC = "PAR1";
  private static final int TAIL = 8;
  private static final int FOOTER_PIECE = 1 << 20;

  /** How many of the file's last bytes are read first, which usually hold the whole footer. */
  private static final int LIKELY_FOOTER = 32 << 10;

  /** One of Howdah's own files up to this size is read whole at once. */
  private static final int SMALL_FILE = 256 << 10;

  /** How a file's footer is taken. */
  public enum Origin {
    /** Another program wrote it, and its keys bear on its types and values. */
    FOREIGN,
    /** The same, but in a dataset of release 0.2.0, which does not heed the keys. */
    UNHEEDED,
    /** It is a part of one of Howdah's tables, whose every byte that is read has a checksum. */
    OWN
  }

  private final OpenFile opened;
  private final ReaderMemory memory;
  private final ChunkStream.Fetched tail;
  private final ParquetMetadataConverter converter = new ParquetMetadataConverter();
  private final List<RowGroup> groups;
  private final @Nullable String writer;
  private final MessageType schema;
  private final ParquetWriterHints hints;

  /** The leaves that are durations, by position. */
  private final Set<Integer> durations;

  private final List<String[]> paths = new ArrayList<>();

  private final boolean typesFollowValues;

  /** Where each leaf of the schema stands among a row group's column chunks. */
  private final Map<List<String>, Integer> leaves = new HashMap<>();

  public ParquetFile(OpenFile opened, ReaderMemory memory, Origin origin) throws IOException {
    boolean heedsWriter = origin == Origin.FOREIGN;
    this.opened = opened;
    this.memory = memory;
    long length = opened.file().length;
    long tailStart =
        length <= (origin == Origin.OWN ? SMALL_FILE : LIKELY_FOOTER) ? 0 : length - LIKELY_FOOTER;
    tail =
        new ChunkStream.Fetched(tailStart, opened.bytesAt(tailStart, (int) (length - tailStart)));
    FileMetaData footer = readFooter(opened, tail.bytes, memory, origin == Origin.OWN);
    groups = footer.row_groups;
    writer = footer.created_by;
    Map<String, String> keys = new HashMap<>();
    if (heedsWriter && footer.isSetKey_value_metadata()) {
      footer.key_value_metadata.forEach(
          entry -> keys.put(entry.key, Objects.toString(entry.value, "")));
    }
    hints =
        heedsWriter
            ? hintsOf(keys, footer.schema.get(0).name)
            : origin == Origin.OWN ? ParquetWriterHints.OWN : ParquetWriterHints.NONE;
    typesFollowValues =
        footer.schema.get(0).name.equals("result")
            && !keys.containsKey(ParquetWriterHints.HIVE_PROLEPTIC);
    String arrow = keys.get(ArrowDurations.KEY);
    durations =
        arrow == null ? Collections.emptySet() : ArrowDurations.relabel(footer.schema, arrow);
    schema =
        converter
            .fromParquetMetadata(footer.setRow_groups(Collections.emptyList()))
            .getFileMetaData()
            .getSchema();
    flatten(schema, new String[0]);
    schema.getPaths().forEach(path -> leaves.put(Arrays.asList(path), leaves.size()));
    for (String[] leaf : schema.getPaths()) {
      ReaderMemory.checkDepth(opened.file(), leaf.length);
    }
    if (groups.stream()
        .anyMatch(group -> group.num_rows < 0 || group.columns.size() != leaves.size())) {
      throw new IOException("The row groups do not fit the schema");
    }
  }

  private ParquetWriterHints hintsOf(Map<String, String> keys, String schemaName) {
    try {
      return new ParquetWriterHints(keys, schemaName);
    } catch (DateTimeException e) {
      throw opened
          .file()
          .unreadable("was written in a time zone that Java does not know. " + e.getMessage());
    }
  }

  private static FileMetaData readFooter(
      OpenFile opened, byte[] end, ReaderMemory memory, boolean isOwn) throws IOException {
    long length = opened.file().length;
    String ending = length < TAIL ? "" : new String(end, end.length - 4, 4, ISO_8859_1);
    if (ending.equals("PARE")) {
      throw opened.file().unreadable("is encrypted, which Howdah cannot read.");
    } else if (!ending.equals(MAGIC)) {
      boolean starts = length >= 4 && new String(opened.bytesAt(0, 4), ISO_8859_1).equals(MAGIC);
      throw starts
          ? opened
              .file()
              .unreadable("is an incomplete Parquet file: its footer is cut off. Write it again.")
          : ColumnarFile.wrongMagic(opened.file(), "Parquet");
    }
    int size = ByteBuffer.wrap(end).order(ByteOrder.LITTLE_ENDIAN).getInt(end.length - TAIL);
    if (size < 0 || size > length - TAIL) {
      throw new IOException("The footer is longer than the file");
    }
    long start = length - TAIL - size;
    // A footer of one piece is fetched once, for both its check and its parsing.
    long first = Math.max(0, start - Integer.BYTES);
    byte[] fetched =
        size <= FOOTER_PIECE ? bytesAt(opened, end, first, (int) (length - first)) : end;
    if (isOwn) {
      checkFooter(opened, fetched, start);
    }
    memory.takeFooter(opened.file(), size, isOwn);
    return ParquetPages.readThrift(
        new ByteArrayInputStream(bytesAt(opened, fetched, start, size)), size, new FileMetaData());
  }

  /**
   * The footer's checksum comes before it. It is read in pieces, since damage may have given it any
   * length.
   */
  private static void checkFooter(OpenFile opened, byte[] end, long start) throws IOException {
    CRC32 crc = new CRC32();
    for (long at = start, left; (left = opened.file().length - TAIL - at) > 0; at += FOOTER_PIECE) {
      crc.update(bytesAt(opened, end, at, (int) Math.min(FOOTER_PIECE, left)));
    }
    if (start < Integer.BYTES
        || ByteBuffer.wrap(bytesAt(opened, end, start - Integer.BYTES, Integer.BYTES)).getInt()
            != (int) crc.getValue()) {
      throw new IOException("The footer does not match its checksum");
    }
  }

  /** {@code end} is the file's last bytes, which have been read already. */
  private static byte[] bytesAt(OpenFile opened, byte[] end, long start, int length)
      throws IOException {
    long inEnd = start - (opened.file().length - end.length);
    return inEnd < 0
        ? opened.bytesAt(start, length)
        : Arrays.copyOfRange(end, (int) inEnd, (int) inEnd + length);
  }

  private void flatten(GroupType struct, String[] path) {
    ReaderMemory.checkDepth(opened.file(), path.length);
    for (org.apache.parquet.schema.Type field : struct.getFields()) {
      String[] longer = ArrayUtils.add(path, field.getName());
      if (!field.isPrimitive() && !ParquetJson.isCollection(field)) {
        flatten(field.asGroupType(), longer);
      } else {
        paths.add(longer);
      }
    }
  }

  private boolean isJson(int column) {
    return ParquetJson.isCollection(schema.getType(paths.get(column)));
  }

  private ParquetValues valuesOf(int column) {
    return new ParquetValues(schema.getType(paths.get(column)).asPrimitiveType(), hints);
  }

  @Override
  public List<String> names() {
    return paths.stream().map(path -> String.join(".", path)).collect(Collectors.toList());
  }

  @Override
  public List<Type> types() {
    return IntStream.range(0, paths.size())
        .mapToObj(column -> isJson(column) ? Type.STRING : valuesOf(column).type)
        .collect(Collectors.toList());
  }

  @Override
  public SchemaField schema() {
    return new ParquetFields(hints).structOf(schema);
  }

  @Override
  public boolean typesFollowValues() {
    return typesFollowValues;
  }

  @Override
  public boolean isDuration(int column) {
    return !isJson(column) && durations.contains(leafOf(paths.get(column)));
  }

  @Override
  public @Nullable PrimitiveType plainParquetType(int column) {
    return isJson(column) || isDuration(column) || paths.get(column).length > 1
        ? null
        : valuesOf(column).stored;
  }

  @Override
  public int groups() {
    return groups.size();
  }

  @Override
  public long rows(int group) {
    return groups.get(group).num_rows;
  }

  @Override
  public long bytes(int group) {
    return groups.get(group).total_byte_size;
  }

  private ColumnMetaData chunkOf(int group, String[] leaf) {
    ColumnChunk chunk = groups.get(group).columns.get(leafOf(leaf));
    if (chunk.isSetCrypto_metadata() || (chunk.isSetFile_path() && !chunk.file_path.isEmpty())) {
      throw opened
          .file()
          .unreadable(
              "has column '"
                  + String.join(".", leaf)
                  + "' encrypted or in another file, which Howdah cannot read.");
    }
    return chunk.meta_data;
  }

  @Override
  public OptionalLong nulls(int column) {
    if (isJson(column)) {
      return OptionalLong.empty();
    }
    long nulls = 0;
    for (int group = 0; group < groups.size(); group++) {
      ColumnMetaData chunk = groups.get(group).columns.get(leafOf(paths.get(column))).meta_data;
      if (chunk == null || chunk.statistics == null || !chunk.statistics.isSetNull_count()) {
        return OptionalLong.empty();
      }
      nulls += chunk.statistics.null_count;
    }
    boolean hasValues = nulls < groups.stream().mapToLong(group -> group.num_rows).sum();
    return hasValues && valuesOf(column).mayBeNaN() ? OptionalLong.empty() : OptionalLong.of(nulls);
  }

  private int leafOf(String[] path) {
    return Objects.requireNonNull(leaves.get(Arrays.asList(path)));
  }

  @Override
  public ValueRange range(int group, int column) {
    if (isJson(column)) {
      return ValueRange.UNKNOWN;
    }
    ParquetValues values = valuesOf(column);
    return values.range(
        converter.fromParquetStatistics(
            writer, chunkOf(group, paths.get(column)).statistics, values.stored),
        rows(group));
  }

  /** Whether the row group has no value in the column, as far as the footer says. */
  boolean isAllNull(int group, int column) {
    return chunkOf(group, paths.get(column)).statistics.null_count == rows(group);
  }

  @Override
  public GroupReader read(int group, int[] columns, long firstRow) throws IOException {
    List<ColumnDescriptor> read = new ArrayList<>();
    for (int column : columns) {
      addLeaves(schema.getType(paths.get(column)), paths.get(column), read);
    }
    List<ColumnMetaData> chunks =
        read.stream().map(leaf -> chunkOf(group, leaf.getPath())).collect(Collectors.toList());
    List<ChunkStream> streams = ChunkStream.open(opened, chunks, tail, memory);
    Map<ColumnDescriptor, ParquetPages> pages = new HashMap<>();
    for (int i = 0; i < read.size(); i++) {
      pages.put(
          read.get(i),
          new ParquetPages(opened, chunks.get(i), streams.get(i), memory, hints.isOwn));
    }
    return new ParquetGroup(
        columns,
        IntStream.of(columns)
            .mapToObj(column -> open(group, column, pages))
            .toArray(ParquetColumn[]::new),
        firstRow);
  }

  private void addLeaves(
      org.apache.parquet.schema.Type field, String[] path, List<ColumnDescriptor> into) {
    if (field.isPrimitive()) {
      into.add(schema.getColumnDescription(path));
    } else {
      field
          .asGroupType()
          .getFields()
          .forEach(inner -> addLeaves(inner, ArrayUtils.add(path, inner.getName()), into));
    }
  }

  private ParquetColumn open(int group, int column, Map<ColumnDescriptor, ParquetPages> pages) {
    String[] path = paths.get(column);
    PageReadStore store =
        new PageReadStore() {
          @Override
          public PageReader getPageReader(ColumnDescriptor leaf) {
            return requireNonNull(pages.get(leaf));
          }

          @Override
          public long getRowCount() {
            return rows(group);
          }
        };
    if (isJson(column)) {
      return ParquetColumn.of(
          new ParquetJson(schema, path, store, writer, hints, memory.rowBytes), Type.STRING);
    }
    ColumnDescriptor leaf = schema.getColumnDescription(path);
    return FlatColumn.decodes(chunkOf(group, path))
        ? new FlatColumn(requireNonNull(pages.get(leaf)), leaf, valuesOf(column))
        : ParquetColumn.of(
            ParquetCells.flat(schema, path, store, writer, hints), valuesOf(column).type);
  }
}
