package howdah.warehouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Vector;
import howdah.format.row.RowFormat;
import howdah.format.scan.Constants;
import java.util.ArrayList;
import java.util.List;

/** The columns that have one value in all of a file's or a partition's rows. */
final class PartitionValues {
  private final List<Integer> columns = new ArrayList<>();
  private final List<Vector> cells = new ArrayList<>();

  void add(int column, Type type, Value value) {
    columns.add(column);
    cells.add(Vector.of(type, value));
  }

  List<Integer> columns() {
    return columns;
  }

  Constants constants() {
    return new Constants(columns, batch());
  }

  /** In {@link RowFormat}, or empty if there are no values. */
  String row() {
    return cells.isEmpty()
        ? ""
        : new String(RowFormat.appendRow(new Bytes(), batch(), 0, new Value()).toArray(), UTF_8);
  }

  private Batch batch() {
    return Batch.of(1, cells.toArray(Vector[]::new));
  }
}
