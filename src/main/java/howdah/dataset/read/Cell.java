package howdah.dataset.read;

import howdah.mapreduce.row.Bytes;
import java.nio.CharBuffer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Works out what a cell could be, in each {@link Way} that the options allow. Reused. */
final class Cell {
  enum Kind {
    /** Null in every column: nothing, or a {@code nullValue}. */
    EMPTY,
    /** Null among numbers and dates, and text among text, as {@code NA} is. */
    MARKER,
    PUNCTUATION,
    NUMBER,
    DATE,
    /** Neither, though it has a digit and at most one word, as {@code 9 kg} has. */
    NUMERIC,
    TIME,
    TEXT;

    boolean isValue() {
      return this != EMPTY && this != MARKER && this != PUNCTUATION;
    }

    boolean isNumeric() {
      return this == NUMBER || this == DATE || this == NUMERIC;
    }
  }

  private static final List<String> MARKERS = List.of("NA", "N/A", "NULL", "NaN", "#N/A", "\\N");
  private static final Pattern TIME =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d[T ])?\\d\\d:\\d\\d(:\\d\\d([.,]\\d+)?)?( ?(Z|UTC|[+-]\\d\\d(:?\\d\\d)?))?");

  private final ReadOptions options;
  private final NumberText point = new NumberText('.');
  private final NumberText comma = new NumberText(',');
  private final DateText dayFirst = new DateText(true);
  private final DateText monthFirst = new DateText(false);
  private final Matcher time = TIME.matcher("");
  private final NullValues nullValues;
  private final String[] markers;
  private final int longestMarker;
  private Kind kind = Kind.EMPTY;
  private boolean first;
  private boolean second;

  /** Whether the number has no mark that the two ways read differently. */
  private boolean plain;

  private int digitsOnly;

  Cell(ReadOptions options) {
    this.options = options;
    nullValues = new NullValues(options.nullValues());
    markers = Stream.concat(MARKERS.stream(), options.nullValues().stream()).toArray(String[]::new);
    longestMarker = Stream.of(markers).mapToInt(String::length).max().orElseThrow();
  }

  Kind read(String text) {
    return read(text.toCharArray(), 0, text.length());
  }

  Kind read(char[] text, int from, int to) {
    int start = from;
    int end = to;
    while (start < end && Records.isSpace(text[start])) {
      start++;
    }
    while (end > start && Records.isSpace(text[end - 1])) {
      end--;
    }
    digitsOnly = 0;
    kind =
        from == to || nullValues.spell(text, start, end)
            ? Kind.EMPTY
            : start == end ? Kind.MARKER : classify(text, start, end);
    if (kind != Kind.NUMBER && kind != Kind.EMPTY && isMarker(text, start, end)) {
      kind = Kind.MARKER;
    }
    return kind;
  }

  private Kind classify(char[] text, int start, int end) {
    int digits = 0;
    int words = 0;
    boolean inWord = false;
    boolean hasSpace = false;
    boolean hasColon = false;
    plain = true;
    for (int i = start; i < end; i++) {
      char character = text[i];
      boolean letter = isLetter(character);
      words += letter && !inWord ? 1 : 0;
      inWord = letter;
      if (!letter) {
        digits += character >= '0' && character <= '9' ? 1 : 0;
        hasSpace |= Records.isSpace(character);
        hasColon |= character == ':';
        plain &= character != '.' && character != ',';
      }
    }
    if (digits == 0) {
      return words == 0 ? Kind.PUNCTUATION : Kind.TEXT;
    }
    digitsOnly = digits == end - start ? digits : 0;
    if (hasColon && time.reset(CharBuffer.wrap(text, start, end - start)).matches()) {
      return Kind.TIME;
    }
    if (words > 1 || (isLetter(text[start]) && !hasSpace)) {
      return Kind.TEXT;
    }
    if (readNumber(text, start, end)) {
      boolean missing =
          !number(Way.FIRST).leadingZero
              && (!first || isNullValue(Way.FIRST))
              && (!second || isNullValue(Way.SECOND));
      return missing ? Kind.EMPTY : Kind.NUMBER;
    }
    first =
        options.dateOrder() != ReadOptions.DateOrder.MDY && dayFirst.read(text, start, end, words);
    second =
        options.dateOrder() != ReadOptions.DateOrder.DMY
            && monthFirst.read(text, start, end, words);
    return first || second ? Kind.DATE : Kind.NUMERIC;
  }

  private boolean readNumber(char[] text, int start, int end) {
    if (plain) {
      first = point.read(text, start, end);
      second = first;
    } else {
      first = options.decimal() != ReadOptions.DecimalMark.COMMA && point.read(text, start, end);
      second = options.decimal() != ReadOptions.DecimalMark.POINT && comma.read(text, start, end);
    }
    return first || second;
  }

  /** Halves of surrogate pairs count as letters: they are mostly rare scripts and emoji. */
  private static boolean isLetter(char character) {
    if (character < 0x80) {
      return (char) ((character | 0x20) - 'a') < 26;
    }
    int type = Character.getType(character);
    return Character.isLetter(character)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK
        || type == Character.SURROGATE;
  }

  private boolean isMarker(char[] text, int start, int end) {
    if (end - start <= longestMarker) {
      for (String marker : markers) {
        int same = 0;
        while (marker.length() == end - start
            && same < marker.length()
            && Character.toLowerCase(text[start + same])
                == Character.toLowerCase(marker.charAt(same))) {
          same++;
        }
        if (same == end - start) {
          return true;
        }
      }
    }
    return false;
  }

  Kind kind() {
    return kind;
  }

  /** The cell's length if it is all digits, otherwise zero. */
  int digitsOnly() {
    return digitsOnly;
  }

  /** Whether this number or date can be read in that way. */
  boolean allows(Way way) {
    return way == Way.FIRST ? first : second;
  }

  /** Whether this number or date has two readings, and they differ. */
  boolean isAmbiguous() {
    if (!first || !second || (kind == Kind.NUMBER && plain)) {
      return false;
    }
    Bytes other = spelling(Way.SECOND);
    return !spelling(Way.FIRST).matches(other.array(), other.length());
  }

  /** This number, in the given way if it allows that, otherwise in the other. */
  NumberText number(Way way) {
    return plain || (way == Way.FIRST ? first : !second) ? point : comma;
  }

  /** The spelling of this number or date, in a way that it allows. */
  Bytes spelling(Way way) {
    return kind == Kind.NUMBER
        ? number(way).spelling
        : (way == Way.FIRST ? dayFirst : monthFirst).spelling;
  }

  /** Whether this number, read in that way, has the value of a {@code nullValue}. */
  boolean isNullValue(Way way) {
    return nullValues.equal(number(way).spelling, way);
  }
}
