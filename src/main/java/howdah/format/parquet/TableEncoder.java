package howdah.format.parquet;

import static java.util.Objects.requireNonNull;

import howdah.engine.value.Type;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Vector;
import howdah.format.file.PartFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a part of one of Howdah's own tables, which {@link TablePart} reads. It needs no schema,
 * since it gives each column the {@link TableLeaf} that its values need. No rows make no bytes.
 */
public final class TableEncoder implements PartFormat.Encoder {
  /** A page of rows reads up to a row group, and a job makes a few reads from HDFS for each. */
  private static final int GROUP_BYTES = 8 << 20;

  /** Roughly the most heap that it takes, besides a long row. */
  public static final int MEMORY = GROUP_BYTES + GROUP_BYTES / 2;

  private final OutputStream out;
  private @Nullable ParquetOutput file;
  private final Map<String, TableLeaf> allLeaves = new LinkedHashMap<>();
  private @Nullable TableLeaf[] leaves = {};

  /** The open row group's chunks, by column. A column has none until it has a value. */
  private final Map<Integer, ChunkWriter> chunks = new TreeMap<>();

  private int groupRows;
  private int checksum;

  public TableEncoder(OutputStream out) {
    this.out = out;
  }

  @Override
  public void write(Batch batch) throws IOException {
    if (file == null) {
      file = new ParquetOutput(out, true, batch.width(), GROUP_BYTES);
      leaves = new TableLeaf[batch.width()];
    }
    batch.cut(Batch.MOST_BYTES, this::add);
  }

  private void add(Batch batch) throws IOException {
    ParquetOutput output = requireNonNull(file);
    for (int column = 0; column < leaves.length; column++) {
      Vector values = batch.column(column);
      TableLeaf leaf =
          values.type == Type.NULL
              ? leaves[column]
              : TableLeaf.holding(column, values, leaves[column]);
      if (leaf != leaves[column] && chunks.containsKey(column)) {
        endGroup();
      }
      leaves[column] = leaf;
    }
    for (int column = 0; column < leaves.length; column++) {
      Vector values = batch.column(column);
      ChunkWriter chunk =
          values.type == Type.NULL
              ? chunks.get(column)
              : chunks.computeIfAbsent(column, this::startChunk);
      if (chunk != null) {
        chunk.add(values);
      }
    }
    groupRows += batch.size;
    if (output.isFull(chunks.values(), groupRows)) {
      endGroup();
      // So one odd value does not leave all later row groups with text, or with needless places.
      Arrays.fill(leaves, null);
    }
  }

  private ChunkWriter startChunk(int column) {
    TableLeaf leaf = requireNonNull(leaves[column]);
    allLeaves.putIfAbsent(leaf.stored().getName(), leaf);
    ChunkWriter chunk = new ChunkWriter(leaf, requireNonNull(file));
    chunk.addNulls(groupRows);
    return chunk;
  }

  private void endGroup() throws IOException {
    if (groupRows > 0) {
      requireNonNull(file).writeGroup(chunks.values(), groupRows);
    }
    chunks.clear();
    groupRows = 0;
  }

  @Override
  public void finish() throws IOException {
    if (file == null) {
      return;
    }
    endGroup();
    List<TableLeaf> schema = new ArrayList<>(allLeaves.values());
    Set<Integer> withValues = schema.stream().map(TableLeaf::column).collect(Collectors.toSet());
    IntStream.range(0, leaves.length)
        .filter(column -> !withValues.contains(column))
        .forEach(column -> schema.add(TableLeaf.ofStrings(column)));
    schema.sort(Comparator.comparingInt(TableLeaf::column));
    checksum = file.finish("table", schema, Collections.emptyMap());
  }

  /** Once it has finished, a checksum of all that it wrote. */
  public int checksum() {
    return checksum;
  }
}
