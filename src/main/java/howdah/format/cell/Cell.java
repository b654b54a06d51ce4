package howdah.format.cell;

import static howdah.engine.spelling.Characters.isDigit;
import static howdah.engine.spelling.Characters.isLetter;
import static howdah.engine.spelling.Characters.isSpace;

import howdah.engine.spelling.DatePattern;
import howdah.engine.spelling.NumberText;
import howdah.engine.spelling.TimeLikeness;
import howdah.engine.spelling.TimeText;
import howdah.engine.spelling.Vocabulary;
import java.nio.CharBuffer;
import java.text.Normalizer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out what one cell is. It is reused, and holds the cell last read. */
public final class Cell {
  /** No number or time is longer, so a longer cell is text and is not looked into. */
  private static final int LONGEST_VALUE = 280;

  /** No marker or placeholder is longer. */
  private static final int LONGEST_WORDS = 20;

  /** No timestamp has more runs of letters, even with its zone written out. */
  private static final int MOST_WORDS = 10;

  /** The most runs in a timestamp whose letters are all a to f, as in {@code 1 de dec de 2024}. */
  private static final int MOST_HEXADECIMAL_WORDS = 3;

  private static final Kind[] KINDS_OF_WORD = {Kind.MARKER, Kind.BOOLEAN, Kind.PLACEHOLDER};
  private static final Vocabulary WORDS =
      new Vocabulary(
          "NA|N/A|NULL|NaN|#N/A|\\N",
          "true|false",
          "nd|n.d.|n/d|n.a.|n.a|nr|n/r|ns|np|nc|bdl|lod|loq|trace|x|none|nil|unknown|missing|withheld"
              + "|suppressed|redacted|confidential|pending|tbd|tba|tbc|error|undefined|inf|-inf|infinity|-infinity"
              + "|no data|not available|not applicable|not detected|not reported|not disclosed|not known"
              + "|absent|closed|refused|skipped|no answer|no response|don't know|dont know|prefer not to say|not stated"
              + "|#div/0!|#value!|#ref!|#name?|#num!|#null!");

  private static final int DIGIT = 1;
  private static final int LETTER = 2;
  private static final int LOWER_CASE = 4;
  private static final int OTHER_DIGIT = 8;

  /** A letter after f, which no hexadecimal hash has. */
  private static final int NON_HEX_LETTER = 16;

  private static final int NON_HEX_LOWER_CASE = 32;

  private static final int[] LATIN_CLASSES =
      IntStream.range(0, 0x250).map(Cell::findClass).toArray();

  public final NumberText number = new NumberText();
  public final TimeText time = new TimeText();

  private final TimeLikeness timeLikeness = new TimeLikeness();
  Kind kind = Kind.EMPTY;
  int traits;

  /** The cell without the spaces around it, as a range. */
  char[] text = {};

  int start;
  int end;

  public Kind read(String whole, NullValues nullValues) {
    return read(whole.toCharArray(), 0, whole.length(), nullValues, null);
  }

  /** If {@code pattern} is given, only text that fits it is a time. */
  Kind read(char[] source, int from, int to, NullValues nullValues, @Nullable DatePattern pattern) {
    text = source;
    start = from;
    end = to;
    while (start < end && isWhite(text[start])) {
      start++;
    }
    while (end > start && isWhite(text[end - 1])) {
      end--;
    }
    traits = 0;
    if (from == to || nullValues.includes(text, start, end)) {
      kind = Kind.EMPTY;
    } else if (start == end || nullValues.includesInAnotherCase(text, start, end)) {
      kind = Kind.MARKER;
    } else if (end - start > LONGEST_VALUE
        || (end - start > LONGEST_WORDS
            && pattern == null
            && !isDigit(text[start])
            && startsAsProse())) {
      kind = Kind.TEXT;
    } else {
      kind = pattern == null ? classify(text, start, end) : classifyBy(pattern);
    }
    if (kind == Kind.NUMBER && nullValues.includesInAnyReading(number)) {
      kind = Kind.EMPTY;
    }
    return kind;
  }

  private static boolean isWhite(char character) {
    return character <= ' ' || isSpace(character);
  }

  /**
   * Whether the cell starts with a name or with many words, so that it is text whatever follows.
   */
  private boolean startsAsProse() {
    int words = startsWithAName(text, start, end) ? MOST_WORDS : 0;
    int classes = 0;
    int previous = 0;
    int at = start;
    for (; at < end && (words <= MOST_WORDS || previous != 0); at++) {
      int found = classOf(text[at]);
      classes |= found;
      words += (found & ~previous & LETTER) / LETTER;
      previous = found;
    }
    return words > MOST_WORDS && (classes & NON_HEX_LOWER_CASE) != 0 && hasWord(text, start, at);
  }

  private Kind classifyBy(DatePattern pattern) {
    if (pattern.read(new String(text, start, end - start), time)) {
      traits = Traits.of(time);
      return Kind.TIME;
    }
    return classify(text, start, end) == Kind.MARKER ? Kind.MARKER : Kind.TEXT;
  }

  private Kind classify(char[] chars, int from, int to) {
    int classes = 0;
    int digits = 0;
    int words = 0;
    int previous = 0;
    // Every character of a file passes here, so this counts with a table and no branches.
    for (int i = from; i < to; i++) {
      int found = classOf(chars[i]);
      classes |= found;
      digits += found & DIGIT;
      words += (found & ~previous & LETTER) / LETTER;
      previous = found;
    }
    if ((classes & OTHER_DIGIT) != 0) {
      return classifyOtherDigits(chars, from, to);
    }
    if (digits == 0 || chars[from] == '#') {
      int word = WORDS.find(chars, from, to);
      if (word != Vocabulary.UNKNOWN) {
        return KINDS_OF_WORD[word];
      }
    }
    if (digits == 0) {
      return ((classes & LETTER) == 0 || isBelowALimit(chars, from, to))
          ? Kind.PLACEHOLDER
          : Kind.TEXT;
    }
    int mostWords = (classes & NON_HEX_LETTER) == 0 ? MOST_HEXADECIMAL_WORDS : MOST_WORDS;
    Kind found =
        (words > mostWords || startsWithAName(chars, from, to))
            ? Kind.CODE
            : classifyValue(chars, from, to, digits, classes);
    return (found == Kind.CODE && (classes & NON_HEX_LOWER_CASE) != 0 && hasWord(chars, from, to))
        ? Kind.TEXT
        : found;
  }

  /** Whether the first word is too long for a currency, and is no month or weekday. */
  private static boolean startsWithAName(char[] chars, int from, int to) {
    int at = from;
    while (at < to && (classOf(chars[at]) & LETTER) != 0) {
      at++;
    }
    return at - from > NumberText.LONGEST_PREFIX && !TimeLikeness.isMonthOrWeekday(chars, from, at);
  }

  private Kind classifyValue(char[] chars, int from, int to, int digits, int classes) {
    // A time has two characters that are not digits, or a colon.
    boolean mayBeTime = to - from - digits >= 2 || (to - from > 3 && chars[to - 3] == ':');
    if (mayBeTime && time.read(chars, from, to)) {
      traits = Traits.of(time);
      return Kind.TIME;
    }
    Kind found = number.read(chars, from, to) ? Units.kindOf(number) : Kind.CODE;
    if (found != Kind.NUMBER && timeLikeness.matches(chars, from, to, (classes & LETTER) != 0)) {
      return Kind.TIME_LIKE;
    }
    if (found.hasNumber()) {
      traits = Traits.of(number, found);
    }
    return found;
  }

  /** Full-width digits are read. Other scripts' digits, and fractions such as one half, are not. */
  private Kind classifyOtherDigits(char[] chars, int from, int to) {
    char[] narrow =
        Normalizer.normalize(CharBuffer.wrap(chars, from, to - from), Normalizer.Form.NFKC)
            .trim()
            .toCharArray();
    boolean letters = false;
    boolean unread = false;
    for (char character : narrow) {
      letters |= isLetter(character);
      unread |= (classOf(character) & OTHER_DIGIT) != 0 || character == '\u2044';
    }
    return !unread ? classify(narrow, 0, narrow.length) : letters ? Kind.TEXT : Kind.NUMBER_LIKE;
  }

  private static boolean isBelowALimit(char[] chars, int from, int to) {
    return chars[from] == '<' && to - from <= 8 && chars[to - 1] != '>';
  }

  /** Whether three lower-case letters stand together. */
  private static boolean hasWord(char[] chars, int from, int to) {
    int run = 0;
    for (int i = from; i < to && run < 3; i++) {
      run = (classOf(chars[i]) & LOWER_CASE) != 0 ? run + 1 : 0;
    }
    return run == 3;
  }

  private static int classOf(char character) {
    return character < LATIN_CLASSES.length ? LATIN_CLASSES[character] : findClass(character);
  }

  private static int findClass(int code) {
    char character = (char) code;
    if (isLetter(character)) {
      boolean lowerCase = Character.isLowerCase(character);
      boolean nonHex = Character.toLowerCase(character) > 'f';
      return LETTER
          | (lowerCase ? LOWER_CASE : 0)
          | (nonHex ? NON_HEX_LETTER : 0)
          | ((nonHex && lowerCase) ? NON_HEX_LOWER_CASE : 0);
    }
    if (isDigit(character)) {
      return DIGIT;
    }
    boolean fraction = character >= '\u00BC' && character <= '\u00BE';
    return (fraction || Character.isDigit(character)) ? OTHER_DIGIT : 0;
  }

  public boolean has(Trait trait) {
    return (traits & trait.bit()) != 0;
  }
}
