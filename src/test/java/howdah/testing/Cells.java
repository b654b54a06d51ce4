package howdah.testing;

import howdah.engine.row.Row;
import howdah.engine.value.Value;
import java.util.List;
import java.util.stream.IntStream;

/** Reads rows of the row format as strings. */
public final class Cells {
  private Cells() {}

  public static List<String> of(Row row) {
    return IntStream.range(0, row.size())
        .mapToObj(i -> row.read(i, new Value()))
        .map(cell -> cell.isNull() ? null : cell.text())
        .toList();
  }
}
