package howdah.dataset.read;

import howdah.mapreduce.row.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The user's own spellings of "missing". */
final class NullValues {
  private final List<char[]> spellings = new ArrayList<>();
  private final List<byte[]> withPoint = new ArrayList<>();
  private final List<byte[]> withComma = new ArrayList<>();

  NullValues(List<String> given) {
    NumberText point = new NumberText('.');
    NumberText comma = new NumberText(',');
    for (String text : given) {
      char[] chars = text.toCharArray();
      spellings.add(chars);
      boolean byPoint = point.read(chars, 0, chars.length);
      boolean byComma = comma.read(chars, 0, chars.length);
      // One such as 0000 is a code, and matches by its spelling alone.
      if ((byPoint || byComma) && !(byPoint ? point : comma).codeLike) {
        withPoint.add((byPoint ? point : comma).spelling.toArray());
        withComma.add((byComma ? comma : point).spelling.toArray());
      }
    }
  }

  /** Whether one of them is exactly this text. */
  boolean spell(char[] text, int start, int end) {
    for (int i = 0; i < spellings.size(); i++) {
      if (Arrays.equals(spellings.get(i), 0, spellings.get(i).length, text, start, end)) {
        return true;
      }
    }
    return false;
  }

  /** Whether one of them, read in that way if it can be, is this number. */
  boolean equal(Bytes number, Way way) {
    List<byte[]> numbers = way == Way.FIRST ? withPoint : withComma;
    for (int i = 0; i < numbers.size(); i++) {
      if (number.matches(numbers.get(i), numbers.get(i).length)) {
        return true;
      }
    }
    return false;
  }
}
