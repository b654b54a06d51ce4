package howdah.format.csv;

import howdah.format.cell.Cell;
import howdah.format.cell.Kind;
import howdah.format.cell.NullValues;
import howdah.format.cell.Trait;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a cell looks like, as far as that tells a row from a header, a title or a note. */
public enum Look {
  MISSING,
  NUMBER,
  /** A number with a unit, or something else that is meant as a number. */
  MEASURE,
  TIME,
  BOOLEAN,
  WORD;

  /** Gives the looks of cells. A null value that was given for any one column counts for all. */
  public static final class Reader implements Serializable {
    private static final long serialVersionUID = 1;

    private final List<String> givenNullValues;
    private transient @Nullable Function<String, Look> reading;

    public Reader(List<String> givenNullValues) {
      this.givenNullValues = new ArrayList<>(givenNullValues);
    }

    /** The threads that convert a file's pieces share this lock, but take it for few lines. */
    public synchronized Look apply(String text) {
      if (reading == null) {
        Cell cell = new Cell();
        NullValues nullValues =
            new NullValues(
                givenNullValues.stream()
                    .flatMap(entry -> Stream.of(entry, entry.substring(entry.indexOf(':') + 1)))
                    .collect(Collectors.toList()));
        reading = next -> of(cell.read(next, nullValues), cell);
      }
      return reading.apply(text);
    }
  }

  private static Look of(Kind kind, Cell cell) {
    switch (kind) {
      case EMPTY:
      case MARKER:
      case PLACEHOLDER:
        return MISSING;
      case NUMBER:
        return NUMBER;
      case MEASURE:
      case NUMBER_LIKE:
        return MEASURE;
      case TIME:
      case TIME_LIKE:
        return TIME;
      case BOOLEAN:
        return BOOLEAN;
      case TAGGED:
        return cell.has(Trait.FRACTION) ? MEASURE : WORD;
      default:
        return WORD;
    }
  }

  /** Whether the cell is a number, a time or a boolean, as a column's name seldom is. */
  public boolean isTyped() {
    return this != MISSING && this != WORD;
  }

  public boolean resembles(Look other) {
    return this == other || (isNumeric() && other.isNumeric());
  }

  public boolean isNumeric() {
    return this == NUMBER || this == MEASURE;
  }
}
