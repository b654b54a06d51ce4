package howdah.engine.spelling;

/** The classes of character that the readers agree on. */
public final class Characters {
  private Characters() {}

  /** Spreadsheets pad and group with the two no-break spaces as well as with ordinary ones. */
  public static boolean isSpace(char character) {
    return character <= ' '
        ? character == ' ' || character == '\t'
        : character == '\u00A0' || character == '\u202F';
  }

  public static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }

  /** Halves of surrogate pairs count as letters: they are mostly rare scripts and emoji. */
  public static boolean isLetter(char character) {
    if (character < 0x80) {
      return isLatinLetter(character);
    }
    int type = Character.getType(character);
    return Character.isLetter(character)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK
        || type == Character.SURROGATE;
  }

  static boolean isLatinLetter(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
  }
}
