package howdah.format.parquet;

import static java.util.Objects.requireNonNull;

import howdah.engine.value.Type;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Nulls;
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

  /** The open row group's chunks. A column has none until it has a value. */
  private final Map<TableLeaf, ChunkWriter> chunks = new LinkedHashMap<>();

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
      if (values.type != Type.NULL) {
        useLeaf(TableLeaf.holding(column, values, leaves[column]));
      }
    }
    for (Map.Entry<TableLeaf, ChunkWriter> chunk : chunks.entrySet()) {
      int column = chunk.getKey().column();
      chunk
          .getValue()
          .add(
              chunk.getKey().equals(leaves[column]) ? batch.column(column) : new Nulls(batch.size));
    }
    groupRows += batch.size;
    if (output.isFull(chunks.values(), groupRows)) {
      endGroup();
      // So one odd value does not leave all later row groups with text, or with needless places.
      Arrays.fill(leaves, null);
    }
  }

  /** The column's earlier leaves are null from here on, and a new one is null up to here. */
  private void useLeaf(TableLeaf leaf) {
    TableLeaf earlier = leaves[leaf.column()];
    if (!leaf.equals(earlier)) {
      if (earlier != null) {
        requireNonNull(chunks.get(earlier)).endPage();
      }
      leaves[leaf.column()] = leaf;
      allLeaves.putIfAbsent(leaf.stored().getName(), leaf);
      ChunkWriter chunk = new ChunkWriter(leaf, requireNonNull(file));
      chunk.addNulls(groupRows);
      chunks.put(leaf, chunk);
    }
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
