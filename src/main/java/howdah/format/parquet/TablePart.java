package howdah.format.parquet;

import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Nulls;
import howdah.engine.vector.Vector;
import howdah.engine.vector.VectorBuilder;
import howdah.format.columnar.ReaderMemory;
import howdah.format.columnar.RowGroupSource;
import howdah.format.columnar.ValueRange;
import howdah.format.file.OpenFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A file that {@link TableEncoder} wrote, with the table's columns in place of their leaves. */
public final class TablePart implements RowGroupSource {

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

  /** The column's leaves that have a value in the row group. */
  private int[] leavesOf(int group, int column) {
    return leaves.get(column).stream()
        .mapToInt(leaf -> leaf)
        .filter(leaf -> !file.isAllNull(group, leaf))
        .toArray();
  }

  @Override
  public ValueRange range(int group, int column) {
    int[] filled = leavesOf(group, column);
    return filled.length == 0
        ? ValueRange.NULLS
        : filled.length == 1 ? file.range(group, filled[0]) : ValueRange.UNKNOWN;
  }

  @Override
  public GroupReader read(int group, int[] columns, long firstRow) throws IOException {
    int[][] chosen =
        IntStream.of(columns).mapToObj(column -> leavesOf(group, column)).toArray(int[][]::new);
    int[] stored = Stream.of(chosen).flatMapToInt(IntStream::of).sorted().toArray();
    GroupReader reader = file.read(group, stored, firstRow);
    return mostRows -> {
      Batch batch = reader.next(mostRows);
      return new Batch(
          batch.size,
          chosen.length,
          i ->
              IntStream.of(chosen[i])
                  .mapToObj(
                      leaf ->
                          typed(
                              batch.column(Arrays.binarySearch(stored, leaf)), leafTypes.get(leaf)))
                  .reduce(new Nulls(batch.size), TablePart::merged));
    };
  }

  /** Parquet has no type for an interval, so its leaf has plain numbers of seconds. */
  private static Vector typed(Vector cells, Type type) {
    if (type != Type.INTERVAL || !cells.type.isNumber()) {
      return cells.as(type);
    }
    VectorBuilder intervals = new VectorBuilder(cells.size);
    Value seconds = new Value();
    for (int row = 0; row < cells.size; row++) {
      intervals.append(type, cells.get(row, seconds));
    }
    return intervals.build();
  }

  /** Each row has a value in at most one of the two. */
  private static Vector merged(Vector a, Vector b) {
    if (a.type == Type.NULL || b.type == Type.NULL) {
      return a.type == Type.NULL ? b : a;
    }
    VectorBuilder both = new VectorBuilder(a.size);
    Value value = new Value();
    for (int row = 0; row < a.size; row++) {
      both.append(a.type, (a.isNull(row) ? b : a).get(row, value));
    }
    return both.build();
  }
}
