package howdah.format.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.format.columnar.ColumnarFile;
import howdah.format.columnar.ReaderMemory;
import howdah.format.columnar.ValueRange;
import howdah.format.file.OpenFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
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

  /** How many of the file's last bytes are read first, which usually hold the whole footer. */
  private static final int LIKELY_FOOTER = 32 << 10;

  private final OpenFile opened;
  private final ReaderMemory memory;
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

  public ParquetFile(OpenFile opened, ReaderMemory memory, boolean heedsWriter) throws IOException {
    this.opened = opened;
    this.memory = memory;
    FileMetaData footer = readFooter();
    groups = footer.row_groups;
    writer = footer.created_by;
    Map<String, String> keys = new HashMap<>();
    if (heedsWriter && footer.isSetKey_value_metadata()) {
      footer.key_value_metadata.forEach(
          entry -> keys.put(entry.key, Objects.toString(entry.value, "")));
    }
    hints = heedsWriter ? hintsOf(keys, footer.schema.get(0).name) : ParquetWriterHints.NONE;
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

  private FileMetaData readFooter() throws IOException {
    long length = opened.file().length;
    byte[] end =
        opened.bytesAt(Math.max(0, length - LIKELY_FOOTER), (int) Math.min(length, LIKELY_FOOTER));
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
    memory.takeFooter(opened.file(), size);
    InputStream bytes =
        size <= end.length - TAIL
            ? new ByteArrayInputStream(end, end.length - TAIL - size, size)
            : new ByteArrayInputStream(opened.bytesAt(length - TAIL - size, size));
    return ParquetPages.readThrift(bytes, size, new FileMetaData());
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

  @Override
  public GroupReader read(int group, int[] columns, long firstRow) {
    PageReadStore pages =
        new PageReadStore() {
          @Override
          public PageReader getPageReader(ColumnDescriptor leaf) {
            return new ParquetPages(opened, chunkOf(group, leaf.getPath()), memory);
          }

          @Override
          public long getRowCount() {
            return rows(group);
          }
        };
    ParquetColumn[] readers = new ParquetColumn[columns.length];
    for (int i = 0; i < columns.length; i++) {
      String[] path = paths.get(columns[i]);
      readers[i] =
          isJson(columns[i])
              ? new ParquetJson(schema, path, pages, writer, hints, memory.rowBytes)
              : ParquetColumn.flat(schema, path, pages, writer, hints);
      for (long row = 0; row < firstRow; row++) {
        readers[i].skip();
      }
    }
    return new GroupReader() {
      @Override
      public void advance() {}

      @Override
      public Value read(int index) {
        return readers[index].next();
      }
    };
  }
}
