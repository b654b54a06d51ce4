package howdah.dataset.read;

import howdah.mapreduce.row.Bytes;
import java.nio.CharBuffer;
import java.text.Normalizer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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

  private static final int DIGIT = 1;
  private static final int LETTER = 2;
  private static final int SPACE = 4;
  private static final int COLON = 8;
  private static final int MARK = 16;
  private static final int FULL_WIDTH = 32;
  private static final int LONGEST_FULL_WIDTH = 200;
  private static final int[] ASCII_TRAITS = IntStream.range(0, 128).map(Cell::findTraits).toArray();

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

  /** Whether the number or date has nothing that the two ways read differently. */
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
    int seen = 0;
    int previous = 0;
    // Every character of a file passes here, so this counts with a table and no branches.
    for (int i = start; i < end; i++) {
      int traits = traitsOf(text[i]);
      digits += traits & DIGIT;
      words += (traits & ~previous & LETTER) / LETTER;
      seen |= traits;
      previous = traits;
    }
    if ((seen & FULL_WIDTH) != 0 && end - start <= LONGEST_FULL_WIDTH) {
      char[] narrow =
          Normalizer.normalize(CharBuffer.wrap(text, start, end - start), Normalizer.Form.NFKC)
              .toCharArray();
      return classify(narrow, 0, narrow.length);
    }
    plain = (seen & MARK) == 0;
    if (digits == 0) {
      return words == 0 ? Kind.PUNCTUATION : Kind.TEXT;
    }
    digitsOnly = digits == end - start ? digits : 0;
    if ((seen & COLON) != 0 && time.reset(CharBuffer.wrap(text, start, end - start)).matches()) {
      return Kind.TIME;
    }
    if (words > 1 || (traitsOf(text[start]) == LETTER && (seen & SPACE) == 0)) {
      return Kind.TEXT;
    }
    if (readNumber(text, start, end)) {
      boolean missing =
          !number(Way.FIRST).codeLike
              && (!first || isNullValue(Way.FIRST))
              && (!second || isNullValue(Way.SECOND));
      return missing ? Kind.EMPTY : Kind.NUMBER;
    }
    return readDate(text, start, end, words) ? Kind.DATE : Kind.NUMERIC;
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

  private boolean readDate(char[] text, int start, int end, int words) {
    first = dayFirst.read(text, start, end, words);
    plain = first && !dayFirst.orderMattered;
    second =
        plain
            || (options.dateOrder() != ReadOptions.DateOrder.DMY
                && monthFirst.read(text, start, end, words));
    first &= plain || options.dateOrder() != ReadOptions.DateOrder.MDY;
    return first || second;
  }

  private static int traitsOf(char character) {
    return character < ASCII_TRAITS.length ? ASCII_TRAITS[character] : findTraits(character);
  }

  /** Halves of surrogate pairs count as letters: they are mostly rare scripts and emoji. */
  private static int findTraits(int character) {
    int type = Character.getType(character);
    if (Character.isLetter(character)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK
        || type == Character.SURROGATE) {
      return LETTER;
    }
    if (Character.isDigit(character)) {
      return character >= '０' ? DIGIT | FULL_WIDTH : DIGIT;
    }
    return switch (character) {
      case '.', ',' -> MARK;
      case ':' -> COLON;
      default -> Records.isSpace((char) character) ? SPACE : 0;
    };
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
    if (!first || !second || plain) {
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
        : (plain || way == Way.FIRST ? dayFirst : monthFirst).spelling;
  }

  /** Whether this number, read in that way, has the value of a {@code nullValue}. */
  boolean isNullValue(Way way) {
    return nullValues.equal(number(way).spelling, way);
  }
}
