package howdah.format.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.engine.value.Type;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The cells that a file's folders give each of its rows. */
public final class PartitionCells implements Serializable {
  private static final long serialVersionUID = 1;

  public static final PartitionCells NONE = new PartitionCells("", Collections.emptyList());

  private final String row;
  private final List<Type> types;

  /** {@code row} is in {@link RowFormat}, or empty if there are no types. */
  public PartitionCells(String row, List<Type> types) {
    this.row = row;
    this.types = new ArrayList<>(types);
  }

  public Batch asOneRow() throws IOException {
    Batch[] cells = {Batch.ONE_ROW};
    if (!types.isEmpty()) {
      RowBatcher batcher = new RowBatcher(types, any -> true, batch -> cells[0] = batch);
      batcher.add(new Row().parse(row.getBytes(UTF_8), 0));
      batcher.flush();
    }
    return cells[0];
  }

  /** Gives the sink each row with these cells after its own. */
  public BatchSink before(BatchSink sink) throws IOException {
    Batch cells = asOneRow();
    return batch -> sink.accept(batch.beside(cells.repeat(batch.size)));
  }
}
