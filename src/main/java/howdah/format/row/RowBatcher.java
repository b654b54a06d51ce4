package howdah.format.row;

import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Positions;
import howdah.engine.vector.RowWriter;
import java.io.IOException;
import java.util.List;
import java.util.function.IntPredicate;

/** Makes batches of rows that are text. */
public final class RowBatcher {
  private final Type[] types;
  private final int[] wanted;
  private final RowWriter rows;
  private final Value cell = new Value();

  /** Columns that are not wanted come out null. */
  public RowBatcher(List<Type> types, IntPredicate isWanted, BatchSink sink) {
    this.types =
        types.stream().map(type -> type == Type.NULL ? Type.STRING : type).toArray(Type[]::new);
    wanted = Positions.where(types.size(), isWanted);
    rows = new RowWriter(types.size(), sink);
  }

  public void add(Row row) throws IOException {
    for (int column : wanted) {
      rows.set(column, types[column], row.read(column, cell));
    }
    rows.endRow();
  }

  /** Call it after the last row. */
  public void flush() throws IOException {
    rows.flush();
  }
}
