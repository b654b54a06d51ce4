package howdah.dataset.read;

import howdah.mapreduce.row.Type;
import howdah.web.Words;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the rows that have too many or too few cells, or a cell that breaks a given type. */
final class BadRows {
  private final CsvFile file;
  private final Cell cell;
  private final int[] typed;

  BadRows(CsvFile file, Cell cell) {
    this.file = file;
    this.cell = cell;
    typed =
        IntStream.range(0, file.names.size())
            .filter(i -> file.givenTypes.get(i).orElse(Type.STRING) != Type.STRING)
            .toArray();
  }

  /** What is wrong with the record, as a sentence, or null if nothing is. */
  @Nullable String faultOf(Records record) {
    Shape shape = file.shape;
    if (record.size() < shape.fewestCells()
        || record.size() > shape.mostCells()
        || record.filled() > file.names.size()) {
      return "the row has %d %s where %d %s expected, with the delimiter %s."
          .formatted(
              record.size(),
              record.size() == 1 ? "cell" : "cells",
              file.names.size(),
              file.names.size() == 1 ? "is" : "are",
              Words.quote(String.valueOf(shape.delimiter())));
    }
    for (int position : typed) {
      Type type = file.givenTypes.get(position).orElseThrow();
      if (!fits(
          type,
          position,
          cell.read(record.chars(), record.start(position), record.end(position)))) {
        return "%s in column %s is not %s."
            .formatted(
                Words.quote(record.cell(position)),
                Words.quote(file.names.get(position)),
                type == Type.INTEGER ? "an integer" : "a " + Words.lower(type.name()));
      }
    }
    return null;
  }

  private boolean fits(Type type, int position, Cell.Kind kind) {
    return switch (kind) {
      case EMPTY, MARKER -> true;
      case DATE -> type == Type.DATE;
      case NUMBER ->
          type == Type.DECIMAL || (type == Type.INTEGER && isWhole(file.settledWays.get(position)));
      default -> false;
    };
  }

  /** Until its column's way is settled, 2.125 may yet be two thousand and more. */
  private boolean isWhole(@Nullable Way way) {
    return way == null
        ? cell.number(Way.FIRST).whole || cell.number(Way.SECOND).whole
        : cell.number(way).whole;
  }
}
