package howdah.format.parquet;

import howdah.engine.value.Type;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Nulls;
import howdah.format.columnar.ReaderMemory;
import howdah.format.columnar.RowGroupSource;
import howdah.format.columnar.ValueRange;
import howdah.format.file.OpenFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A file that {@link TableEncoder} wrote, with the table's columns in place of their leaves. */
public final class TablePart implements RowGroupSource {
  private static final int NONE = -1;

  private final ParquetFile file;
  private final List<Type> leafTypes = new ArrayList<>();

  /** For each column, its leaves' positions in the file. */
  private final List<List<Integer>> leaves = new ArrayList<>();

  public TablePart(OpenFile opened, ReaderMemory memory) throws IOException {
    file = new ParquetFile(opened, memory, ParquetFile.Origin.OWN);
    for (String name : file.names()) {
      if (TableLeaf.columnIn(name) == leaves.size()) {
        leaves.add(new ArrayList<>());
      }
      leaves.get(leaves.size() - 1).add(leafTypes.size());
      leafTypes.add(TableLeaf.typeIn(name));
    }
  }

  public int width() {
    return leaves.size();
  }

  @Override
  public int groups() {
    return file.groups();
  }

  @Override
  public long rows(int group) {
    return file.rows(group);
  }

  private int leafOf(int group, int column) {
    return leaves.get(column).stream()
        .filter(leaf -> !file.isAllNull(group, leaf))
        .findFirst()
        .orElse(NONE);
  }

  @Override
  public ValueRange range(int group, int column) {
    int leaf = leafOf(group, column);
    return leaf == NONE ? ValueRange.NULLS : file.range(group, leaf);
  }

  @Override
  public GroupReader read(int group, int[] columns, long firstRow) throws IOException {
    int[] chosen = IntStream.of(columns).map(column -> leafOf(group, column)).toArray();
    int[] stored = IntStream.of(chosen).filter(leaf -> leaf != NONE).sorted().toArray();
    GroupReader reader = file.read(group, stored, firstRow);
    return mostRows -> {
      Batch batch = reader.next(mostRows);
      return new Batch(
          batch.size,
          chosen.length,
          i ->
              chosen[i] == NONE
                  ? new Nulls(batch.size)
                  : batch
                      .column(Arrays.binarySearch(stored, chosen[i]))
                      .as(leafTypes.get(chosen[i])));
    };
  }
}
