package howdah.read.line;

import howdah.format.cell.Cell;
import howdah.format.cell.Kind;
import howdah.format.cell.NullValues;
import howdah.format.cell.Trait;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a cell looks like, as far as that tells a row from a header, a title or a note. */
enum Look {
  MISSING,
  NUMBER,
  /** A number with a unit, or something else that is meant as a number. */
  MEASURE,
  TIME,
  BOOLEAN,
  WORD;

  /** Gives the looks of cells, for one thread. A null value for any one column counts for all. */
  static Function<String, Look> reader(List<String> givenNullValues) {
    Cell cell = new Cell();
    NullValues nullValues =
        new NullValues(
            givenNullValues.stream()
                .flatMap(entry -> Stream.of(entry, entry.substring(entry.indexOf(':') + 1)))
                .toList());
    return text -> {
      Kind kind = cell.read(text, nullValues);
      return (kind == Kind.TAGGED && cell.has(Trait.FRACTION)) ? MEASURE : of(kind);
    };
  }

  private static Look of(Kind kind) {
    return switch (kind) {
      case EMPTY, MARKER, PLACEHOLDER -> MISSING;
      case NUMBER -> NUMBER;
      case MEASURE, NUMBER_LIKE -> MEASURE;
      case TIME, TIME_LIKE -> TIME;
      case BOOLEAN -> BOOLEAN;
      case TAGGED, CODE, TEXT -> WORD;
    };
  }

  /** Whether it is a value of a kind that names seldom are. */
  boolean isTyped() {
    return this != MISSING && this != WORD;
  }

  boolean resembles(Look other) {
    return this == other || (isNumeric() && other.isNumeric());
  }

  boolean isNumeric() {
    return this == NUMBER || this == MEASURE;
  }
}
