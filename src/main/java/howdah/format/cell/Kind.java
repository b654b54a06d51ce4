package howdah.format.cell;

/** What a cell is, by its own text alone. */
public enum Kind {
  /** Null in every column: nothing, or a {@code nullValue}. */
  EMPTY,
  /** Null among numbers, times and booleans, and text among text, as {@code NA} is. */
  MARKER,
  /** What people write in place of a value, such as {@code ND}, {@code -} or {@code <LOD}. */
  PLACEHOLDER,
  BOOLEAN,
  /** A number, with at most a currency or a percent sign. */
  NUMBER,
  /** A number with another known unit, such as {@code 9 kg}. */
  MEASURE,
  /** A number with something else beside it, which may be a unit: {@code 9C}, {@code 12 Elm St}. */
  TAGGED,
  /** Meant as a number, but with no one value that Howdah can hold: {@code <0.5}, {@code 1/2}. */
  NUMBER_LIKE,
  /** A date, a time of day or a timestamp. */
  TIME,
  /** Meant as a date or a time, but not readable as one. */
  TIME_LIKE,
  /** Anything else that has a digit and no word in lower case, such as {@code 555-0100}. */
  CODE,
  TEXT;

  public boolean isNull() {
    return this == EMPTY || this == MARKER;
  }

  /** Whether it says nothing of what its column holds. */
  public boolean isMissing() {
    return isNull() || this == PLACEHOLDER;
  }

  /** Whether it has a value as a number, once any unit is dropped. */
  public boolean hasNumber() {
    return this == NUMBER || this == MEASURE || this == TAGGED;
  }
}
