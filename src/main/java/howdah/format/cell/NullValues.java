package howdah.format.cell;

import howdah.engine.spelling.NumberText;
import howdah.engine.value.Bytes;
import java.util.ArrayList;
import java.util.List;

/** The user's own spellings of "missing" for one column. For one thread. */
public final class NullValues {
  /** The longest text that an error's remedy suggests as a {@code nullValue}. No more is kept. */
  public static final int MOST_CHARS_IN_A_REMEDY = 500;

  private final String[] spellings;

  /** The null values that are numbers, as they read with a decimal point and with a comma. */
  private final List<byte[]> withPoint = new ArrayList<>();

  private final List<byte[]> withComma = new ArrayList<>();
  private final Bytes scratch = new Bytes();

  public NullValues(List<String> given) {
    spellings = given.toArray(new String[0]);
    for (String text : given) {
      NumberText number = new NumberText();
      if (!text.isEmpty()
          && number.read(text.toCharArray(), 0, text.length())
          && Units.kindOf(number) == Kind.NUMBER
          && !number.digits.hasLeadingZero()) {
        withPoint.add(spell(number, '.').toArray());
        withComma.add(spell(number, ',').toArray());
      }
    }
  }

  boolean includes(char[] text, int start, int end) {
    return spellings.length > 0 && includes(text, start, end, false);
  }

  boolean includesInAnotherCase(char[] text, int start, int end) {
    return spellings.length > 0 && includes(text, start, end, true);
  }

  private boolean includes(char[] text, int start, int end, boolean anyCase) {
    for (String spelling : spellings) {
      int same = 0;
      while (spelling.length() == end - start
          && same < spelling.length()
          && (anyCase
              ? Character.toLowerCase(text[start + same])
                  == Character.toLowerCase(spelling.charAt(same))
              : text[start + same] == spelling.charAt(same))) {
        same++;
      }
      if (same == spelling.length() && same == end - start) {
        return true;
      }
    }
    return false;
  }

  /** Whether the number is null whichever decimal mark its column turns out to have. */
  boolean includesInAnyReading(NumberText number) {
    if (withPoint.isEmpty() || number.digits.hasLeadingZero()) {
      return false; // One such as 0000 is a code, and matches by its spelling alone.
    }
    char own = number.digits.isAmbiguous ? '\0' : number.digits.decimalMark;
    return (own == ',' || includes(number, '.')) && (own == '.' || includes(number, ','));
  }

  boolean includes(NumberText number, char decimalMark) {
    List<byte[]> numbers = decimalMark == '.' ? withPoint : withComma;
    for (int i = 0; i < numbers.size(); i++) {
      if (spell(number, decimalMark).matches(numbers.get(i))) {
        return true;
      }
    }
    return false;
  }

  private Bytes spell(NumberText number, char decimalMark) {
    number.spell(decimalMark, scratch.clear());
    return scratch;
  }
}
