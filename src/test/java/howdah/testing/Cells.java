package howdah.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Projection;
import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Vector;
import howdah.engine.vector.VectorBuilder;
import howdah.format.row.Row;
import howdah.format.row.RowBatcher;
import howdah.format.row.RowFormat;
import howdah.storage.Column;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;

/** Turns rows into their cells as strings, and back. */
public final class Cells {
  private Cells() {}

  public static List<String> of(Row row) {
    return IntStream.range(0, row.size())
        .mapToObj(i -> row.read(i, new Value()))
        .map(cell -> cell.isNull() ? null : cell.text())
        .toList();
  }

  public static List<List<String>> of(Batch batch) {
    return IntStream.range(0, batch.size)
        .mapToObj(
            row -> of(new Row().of(RowFormat.appendRow(new Bytes(), batch, row, new Value()))))
        .toList();
  }

  /** Gives the sink rows that are in the row format. */
  public static void feed(List<Type> types, String rows, BatchSink sink) throws IOException {
    RowBatcher batches = new RowBatcher(types, any -> true, sink);
    byte[] bytes = rows.getBytes(UTF_8);
    Row row = new Row();
    for (int at = 0; at < bytes.length; at = row.end()) {
      batches.add(row.parse(bytes, at));
    }
    batches.flush();
  }

  public static Batch batch(List<Type> types, List<List<String>> rows) {
    Vector[] columns = new Vector[types.size()];
    for (int i = 0; i < columns.length; i++) {
      VectorBuilder column = new VectorBuilder();
      for (List<String> row : rows) {
        column.append(
            types.get(i), row.get(i) == null ? new Value() : new Value().setText(row.get(i)));
      }
      columns[i] = column.build();
    }
    return Batch.of(rows.size(), columns);
  }

  /** One row, from the row format. */
  public static Batch row(List<Column> columns, String row) {
    return batch(Column.types(columns), List.of(of(new Row().parse(row.getBytes(UTF_8), 0))));
  }

  /** An expression's value for a batch's only row. */
  public static Value valueOf(Expression expression, Batch row) {
    return Uncheck.get(() -> Projection.valueOf(expression, row, 16 << 20));
  }
}
