package howdah.engine.spelling;

import howdah.engine.value.TooMuchDataException;
import java.text.Normalizer;

/** Gives text the one form, NFC, in which tables hold it and expressions compare it. */
public final class Unicode {
  public static final int LONGEST_RUN_OF_MARKS = 200;

  private Unicode() {}

  /** Putting a run of combining marks in order takes its length squared, hence the limit. */
  public static String normalize(String text) {
    for (int i = 0, run = 0;
        text.length() > LONGEST_RUN_OF_MARKS && i < text.length();
        i += Character.charCount(text.codePointAt(i))) {
      int type = Character.getType(text.codePointAt(i));
      run =
          type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK
              ? run + 1
              : 0;
      if (run > LONGEST_RUN_OF_MARKS) {
        throw new TooMuchDataException(
            "Text that starts with '"
                + text.substring(0, 20)
                + "' is over the limit of "
                + LONGEST_RUN_OF_MARKS
                + " combining marks in a row.");
      }
    }
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }
}
