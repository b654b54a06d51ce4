package howdah.engine.vector;

import java.util.Arrays;

/** Gathers copies of rows into one batch, which may have any number of them. */
public final class BatchBuilder {
  private final int likelyRows;
  private VectorBuilder[] columns = {};
  private int size;

  public BatchBuilder() {
    this(0);
  }

  public BatchBuilder(int likelyRows) {
    this.likelyRows = likelyRows;
  }

  public int size() {
    return size;
  }

  public void append(Batch batch) {
    append(batch, Positions.between(0, batch.size), 0, batch.size);
  }

  /** Appends the rows at {@code rows[from]} up to {@code rows[to]}. */
  public void append(Batch batch, int[] rows, int from, int to) {
    if (columns.length != batch.width()) {
      columns = new VectorBuilder[batch.width()];
      Arrays.setAll(columns, any -> new VectorBuilder(likelyRows));
    }
    for (int index = 0; index < columns.length; index++) {
      columns[index].append(batch.column(index), rows, from, to);
    }
    size += to - from;
  }

  /** The heap that it takes. */
  public long footprint() {
    long bytes = 0;
    for (VectorBuilder column : columns) {
      bytes += column.footprint();
    }
    return bytes;
  }

  /** The rows so far. Later rows do not change the batch. */
  public Batch build() {
    Vector[] built = new Vector[columns.length];
    Arrays.setAll(built, index -> columns[index].build());
    return Batch.of(size, built);
  }

  /** Gives the rows so far, and starts again. */
  public Batch take() {
    Batch built = build();
    columns = new VectorBuilder[0];
    size = 0;
    return built;
  }
}
